# Written by railwright; the containerlab variant leaves out all lossless settings, `dlb` load balancing, the site's
# management settings, port speeds, hash seeds, `update wait-install`, other commands of the switch chip.
name: "training"
topology:
  nodes:
    "leaf001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf001.startup-config"
      enforce-startup-config: true
    "leaf002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf002.startup-config"
      enforce-startup-config: true
    "leaf003":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf003.startup-config"
      enforce-startup-config: true
    "leaf004":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf004.startup-config"
      enforce-startup-config: true
    "leaf005":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf005.startup-config"
      enforce-startup-config: true
    "leaf006":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf006.startup-config"
      enforce-startup-config: true
    "leaf007":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf007.startup-config"
      enforce-startup-config: true
    "leaf008":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf008.startup-config"
      enforce-startup-config: true
    "spine001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/spine001.startup-config"
      enforce-startup-config: true
    "spine002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/spine002.startup-config"
      enforce-startup-config: true
    "spine003":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/spine003.startup-config"
      enforce-startup-config: true
    "spine004":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/spine004.startup-config"
      enforce-startup-config: true
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.1/31 10.0.0.0 enp64s0np0 10.0.0.65/31 10.0.0.64 enp79s0np0 10.0.0.129/31 10.0.0.128 enp94s0np0 10.0.0.193/31 10.0.0.192 enp154s0np0 10.0.1.1/31 10.0.1.0 enp192s0np0 10.0.1.65/31 10.0.1.64 enp206s0np0 10.0.1.129/31 10.0.1.128 enp220s0np0 10.0.1.193/31 10.0.1.192"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.3/31 10.0.0.2 enp64s0np0 10.0.0.67/31 10.0.0.66 enp79s0np0 10.0.0.131/31 10.0.0.130 enp94s0np0 10.0.0.195/31 10.0.0.194 enp154s0np0 10.0.1.3/31 10.0.1.2 enp192s0np0 10.0.1.67/31 10.0.1.66 enp206s0np0 10.0.1.131/31 10.0.1.130 enp220s0np0 10.0.1.195/31 10.0.1.194"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.5/31 10.0.0.4 enp64s0np0 10.0.0.69/31 10.0.0.68 enp79s0np0 10.0.0.133/31 10.0.0.132 enp94s0np0 10.0.0.197/31 10.0.0.196 enp154s0np0 10.0.1.5/31 10.0.1.4 enp192s0np0 10.0.1.69/31 10.0.1.68 enp206s0np0 10.0.1.133/31 10.0.1.132 enp220s0np0 10.0.1.197/31 10.0.1.196"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.7/31 10.0.0.6 enp64s0np0 10.0.0.71/31 10.0.0.70 enp79s0np0 10.0.0.135/31 10.0.0.134 enp94s0np0 10.0.0.199/31 10.0.0.198 enp154s0np0 10.0.1.7/31 10.0.1.6 enp192s0np0 10.0.1.71/31 10.0.1.70 enp206s0np0 10.0.1.135/31 10.0.1.134 enp220s0np0 10.0.1.199/31 10.0.1.198"
    "gpu005":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.9/31 10.0.0.8 enp64s0np0 10.0.0.73/31 10.0.0.72 enp79s0np0 10.0.0.137/31 10.0.0.136 enp94s0np0 10.0.0.201/31 10.0.0.200 enp154s0np0 10.0.1.9/31 10.0.1.8 enp192s0np0 10.0.1.73/31 10.0.1.72 enp206s0np0 10.0.1.137/31 10.0.1.136 enp220s0np0 10.0.1.201/31 10.0.1.200"
    "gpu006":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.11/31 10.0.0.10 enp64s0np0 10.0.0.75/31 10.0.0.74 enp79s0np0 10.0.0.139/31 10.0.0.138 enp94s0np0 10.0.0.203/31 10.0.0.202 enp154s0np0 10.0.1.11/31 10.0.1.10 enp192s0np0 10.0.1.75/31 10.0.1.74 enp206s0np0 10.0.1.139/31 10.0.1.138 enp220s0np0 10.0.1.203/31 10.0.1.202"
    "gpu007":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.13/31 10.0.0.12 enp64s0np0 10.0.0.77/31 10.0.0.76 enp79s0np0 10.0.0.141/31 10.0.0.140 enp94s0np0 10.0.0.205/31 10.0.0.204 enp154s0np0 10.0.1.13/31 10.0.1.12 enp192s0np0 10.0.1.77/31 10.0.1.76 enp206s0np0 10.0.1.141/31 10.0.1.140 enp220s0np0 10.0.1.205/31 10.0.1.204"
    "gpu008":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.15/31 10.0.0.14 enp64s0np0 10.0.0.79/31 10.0.0.78 enp79s0np0 10.0.0.143/31 10.0.0.142 enp94s0np0 10.0.0.207/31 10.0.0.206 enp154s0np0 10.0.1.15/31 10.0.1.14 enp192s0np0 10.0.1.79/31 10.0.1.78 enp206s0np0 10.0.1.143/31 10.0.1.142 enp220s0np0 10.0.1.207/31 10.0.1.206"
    "gpu009":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.17/31 10.0.0.16 enp64s0np0 10.0.0.81/31 10.0.0.80 enp79s0np0 10.0.0.145/31 10.0.0.144 enp94s0np0 10.0.0.209/31 10.0.0.208 enp154s0np0 10.0.1.17/31 10.0.1.16 enp192s0np0 10.0.1.81/31 10.0.1.80 enp206s0np0 10.0.1.145/31 10.0.1.144 enp220s0np0 10.0.1.209/31 10.0.1.208"
    "gpu010":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.19/31 10.0.0.18 enp64s0np0 10.0.0.83/31 10.0.0.82 enp79s0np0 10.0.0.147/31 10.0.0.146 enp94s0np0 10.0.0.211/31 10.0.0.210 enp154s0np0 10.0.1.19/31 10.0.1.18 enp192s0np0 10.0.1.83/31 10.0.1.82 enp206s0np0 10.0.1.147/31 10.0.1.146 enp220s0np0 10.0.1.211/31 10.0.1.210"
    "gpu011":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.21/31 10.0.0.20 enp64s0np0 10.0.0.85/31 10.0.0.84 enp79s0np0 10.0.0.149/31 10.0.0.148 enp94s0np0 10.0.0.213/31 10.0.0.212 enp154s0np0 10.0.1.21/31 10.0.1.20 enp192s0np0 10.0.1.85/31 10.0.1.84 enp206s0np0 10.0.1.149/31 10.0.1.148 enp220s0np0 10.0.1.213/31 10.0.1.212"
    "gpu012":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.23/31 10.0.0.22 enp64s0np0 10.0.0.87/31 10.0.0.86 enp79s0np0 10.0.0.151/31 10.0.0.150 enp94s0np0 10.0.0.215/31 10.0.0.214 enp154s0np0 10.0.1.23/31 10.0.1.22 enp192s0np0 10.0.1.87/31 10.0.1.86 enp206s0np0 10.0.1.151/31 10.0.1.150 enp220s0np0 10.0.1.215/31 10.0.1.214"
    "gpu013":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.25/31 10.0.0.24 enp64s0np0 10.0.0.89/31 10.0.0.88 enp79s0np0 10.0.0.153/31 10.0.0.152 enp94s0np0 10.0.0.217/31 10.0.0.216 enp154s0np0 10.0.1.25/31 10.0.1.24 enp192s0np0 10.0.1.89/31 10.0.1.88 enp206s0np0 10.0.1.153/31 10.0.1.152 enp220s0np0 10.0.1.217/31 10.0.1.216"
    "gpu014":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.27/31 10.0.0.26 enp64s0np0 10.0.0.91/31 10.0.0.90 enp79s0np0 10.0.0.155/31 10.0.0.154 enp94s0np0 10.0.0.219/31 10.0.0.218 enp154s0np0 10.0.1.27/31 10.0.1.26 enp192s0np0 10.0.1.91/31 10.0.1.90 enp206s0np0 10.0.1.155/31 10.0.1.154 enp220s0np0 10.0.1.219/31 10.0.1.218"
    "gpu015":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.29/31 10.0.0.28 enp64s0np0 10.0.0.93/31 10.0.0.92 enp79s0np0 10.0.0.157/31 10.0.0.156 enp94s0np0 10.0.0.221/31 10.0.0.220 enp154s0np0 10.0.1.29/31 10.0.1.28 enp192s0np0 10.0.1.93/31 10.0.1.92 enp206s0np0 10.0.1.157/31 10.0.1.156 enp220s0np0 10.0.1.221/31 10.0.1.220"
    "gpu016":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.31/31 10.0.0.30 enp64s0np0 10.0.0.95/31 10.0.0.94 enp79s0np0 10.0.0.159/31 10.0.0.158 enp94s0np0 10.0.0.223/31 10.0.0.222 enp154s0np0 10.0.1.31/31 10.0.1.30 enp192s0np0 10.0.1.95/31 10.0.1.94 enp206s0np0 10.0.1.159/31 10.0.1.158 enp220s0np0 10.0.1.223/31 10.0.1.222"
    "gpu017":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.33/31 10.0.0.32 enp64s0np0 10.0.0.97/31 10.0.0.96 enp79s0np0 10.0.0.161/31 10.0.0.160 enp94s0np0 10.0.0.225/31 10.0.0.224 enp154s0np0 10.0.1.33/31 10.0.1.32 enp192s0np0 10.0.1.97/31 10.0.1.96 enp206s0np0 10.0.1.161/31 10.0.1.160 enp220s0np0 10.0.1.225/31 10.0.1.224"
    "gpu018":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.35/31 10.0.0.34 enp64s0np0 10.0.0.99/31 10.0.0.98 enp79s0np0 10.0.0.163/31 10.0.0.162 enp94s0np0 10.0.0.227/31 10.0.0.226 enp154s0np0 10.0.1.35/31 10.0.1.34 enp192s0np0 10.0.1.99/31 10.0.1.98 enp206s0np0 10.0.1.163/31 10.0.1.162 enp220s0np0 10.0.1.227/31 10.0.1.226"
    "gpu019":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.37/31 10.0.0.36 enp64s0np0 10.0.0.101/31 10.0.0.100 enp79s0np0 10.0.0.165/31 10.0.0.164 enp94s0np0 10.0.0.229/31 10.0.0.228 enp154s0np0 10.0.1.37/31 10.0.1.36 enp192s0np0 10.0.1.101/31 10.0.1.100 enp206s0np0 10.0.1.165/31 10.0.1.164 enp220s0np0 10.0.1.229/31 10.0.1.228"
    "gpu020":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.39/31 10.0.0.38 enp64s0np0 10.0.0.103/31 10.0.0.102 enp79s0np0 10.0.0.167/31 10.0.0.166 enp94s0np0 10.0.0.231/31 10.0.0.230 enp154s0np0 10.0.1.39/31 10.0.1.38 enp192s0np0 10.0.1.103/31 10.0.1.102 enp206s0np0 10.0.1.167/31 10.0.1.166 enp220s0np0 10.0.1.231/31 10.0.1.230"
    "gpu021":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.41/31 10.0.0.40 enp64s0np0 10.0.0.105/31 10.0.0.104 enp79s0np0 10.0.0.169/31 10.0.0.168 enp94s0np0 10.0.0.233/31 10.0.0.232 enp154s0np0 10.0.1.41/31 10.0.1.40 enp192s0np0 10.0.1.105/31 10.0.1.104 enp206s0np0 10.0.1.169/31 10.0.1.168 enp220s0np0 10.0.1.233/31 10.0.1.232"
    "gpu022":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.43/31 10.0.0.42 enp64s0np0 10.0.0.107/31 10.0.0.106 enp79s0np0 10.0.0.171/31 10.0.0.170 enp94s0np0 10.0.0.235/31 10.0.0.234 enp154s0np0 10.0.1.43/31 10.0.1.42 enp192s0np0 10.0.1.107/31 10.0.1.106 enp206s0np0 10.0.1.171/31 10.0.1.170 enp220s0np0 10.0.1.235/31 10.0.1.234"
    "gpu023":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.45/31 10.0.0.44 enp64s0np0 10.0.0.109/31 10.0.0.108 enp79s0np0 10.0.0.173/31 10.0.0.172 enp94s0np0 10.0.0.237/31 10.0.0.236 enp154s0np0 10.0.1.45/31 10.0.1.44 enp192s0np0 10.0.1.109/31 10.0.1.108 enp206s0np0 10.0.1.173/31 10.0.1.172 enp220s0np0 10.0.1.237/31 10.0.1.236"
    "gpu024":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.47/31 10.0.0.46 enp64s0np0 10.0.0.111/31 10.0.0.110 enp79s0np0 10.0.0.175/31 10.0.0.174 enp94s0np0 10.0.0.239/31 10.0.0.238 enp154s0np0 10.0.1.47/31 10.0.1.46 enp192s0np0 10.0.1.111/31 10.0.1.110 enp206s0np0 10.0.1.175/31 10.0.1.174 enp220s0np0 10.0.1.239/31 10.0.1.238"
    "gpu025":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.49/31 10.0.0.48 enp64s0np0 10.0.0.113/31 10.0.0.112 enp79s0np0 10.0.0.177/31 10.0.0.176 enp94s0np0 10.0.0.241/31 10.0.0.240 enp154s0np0 10.0.1.49/31 10.0.1.48 enp192s0np0 10.0.1.113/31 10.0.1.112 enp206s0np0 10.0.1.177/31 10.0.1.176 enp220s0np0 10.0.1.241/31 10.0.1.240"
    "gpu026":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.51/31 10.0.0.50 enp64s0np0 10.0.0.115/31 10.0.0.114 enp79s0np0 10.0.0.179/31 10.0.0.178 enp94s0np0 10.0.0.243/31 10.0.0.242 enp154s0np0 10.0.1.51/31 10.0.1.50 enp192s0np0 10.0.1.115/31 10.0.1.114 enp206s0np0 10.0.1.179/31 10.0.1.178 enp220s0np0 10.0.1.243/31 10.0.1.242"
    "gpu027":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.53/31 10.0.0.52 enp64s0np0 10.0.0.117/31 10.0.0.116 enp79s0np0 10.0.0.181/31 10.0.0.180 enp94s0np0 10.0.0.245/31 10.0.0.244 enp154s0np0 10.0.1.53/31 10.0.1.52 enp192s0np0 10.0.1.117/31 10.0.1.116 enp206s0np0 10.0.1.181/31 10.0.1.180 enp220s0np0 10.0.1.245/31 10.0.1.244"
    "gpu028":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.55/31 10.0.0.54 enp64s0np0 10.0.0.119/31 10.0.0.118 enp79s0np0 10.0.0.183/31 10.0.0.182 enp94s0np0 10.0.0.247/31 10.0.0.246 enp154s0np0 10.0.1.55/31 10.0.1.54 enp192s0np0 10.0.1.119/31 10.0.1.118 enp206s0np0 10.0.1.183/31 10.0.1.182 enp220s0np0 10.0.1.247/31 10.0.1.246"
    "gpu029":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.57/31 10.0.0.56 enp64s0np0 10.0.0.121/31 10.0.0.120 enp79s0np0 10.0.0.185/31 10.0.0.184 enp94s0np0 10.0.0.249/31 10.0.0.248 enp154s0np0 10.0.1.57/31 10.0.1.56 enp192s0np0 10.0.1.121/31 10.0.1.120 enp206s0np0 10.0.1.185/31 10.0.1.184 enp220s0np0 10.0.1.249/31 10.0.1.248"
    "gpu030":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.59/31 10.0.0.58 enp64s0np0 10.0.0.123/31 10.0.0.122 enp79s0np0 10.0.0.187/31 10.0.0.186 enp94s0np0 10.0.0.251/31 10.0.0.250 enp154s0np0 10.0.1.59/31 10.0.1.58 enp192s0np0 10.0.1.123/31 10.0.1.122 enp206s0np0 10.0.1.187/31 10.0.1.186 enp220s0np0 10.0.1.251/31 10.0.1.250"
    "gpu031":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 enp24s0np0 10.0.0.61/31 10.0.0.60 enp64s0np0 10.0.0.125/31 10.0.0.124 enp79s0np0 10.0.0.189/31 10.0.0.188 enp94s0np0 10.0.0.253/31 10.0.0.252 enp154s0np0 10.0.1.61/31 10.0.1.60 enp192s0np0 10.0.1.125/31 10.0.1.124 enp206s0np0 10.0.1.189/31 10.0.1.188 enp220s0np0 10.0.1.253/31 10.0.1.252"
  links:
    - endpoints: ["gpu001:enp24s0np0", "leaf001:eth1_1"]
    - endpoints: ["gpu002:enp24s0np0", "leaf001:eth2_1"]
    - endpoints: ["gpu003:enp24s0np0", "leaf001:eth3_1"]
    - endpoints: ["gpu004:enp24s0np0", "leaf001:eth4_1"]
    - endpoints: ["gpu005:enp24s0np0", "leaf001:eth5_1"]
    - endpoints: ["gpu006:enp24s0np0", "leaf001:eth6_1"]
    - endpoints: ["gpu007:enp24s0np0", "leaf001:eth7_1"]
    - endpoints: ["gpu008:enp24s0np0", "leaf001:eth8_1"]
    - endpoints: ["gpu009:enp24s0np0", "leaf001:eth9_1"]
    - endpoints: ["gpu010:enp24s0np0", "leaf001:eth10_1"]
    - endpoints: ["gpu011:enp24s0np0", "leaf001:eth11_1"]
    - endpoints: ["gpu012:enp24s0np0", "leaf001:eth12_1"]
    - endpoints: ["gpu013:enp24s0np0", "leaf001:eth13_1"]
    - endpoints: ["gpu014:enp24s0np0", "leaf001:eth14_1"]
    - endpoints: ["gpu015:enp24s0np0", "leaf001:eth15_1"]
    - endpoints: ["gpu016:enp24s0np0", "leaf001:eth16_1"]
    - endpoints: ["gpu017:enp24s0np0", "leaf001:eth17_1"]
    - endpoints: ["gpu018:enp24s0np0", "leaf001:eth18_1"]
    - endpoints: ["gpu019:enp24s0np0", "leaf001:eth19_1"]
    - endpoints: ["gpu020:enp24s0np0", "leaf001:eth20_1"]
    - endpoints: ["gpu021:enp24s0np0", "leaf001:eth21_1"]
    - endpoints: ["gpu022:enp24s0np0", "leaf001:eth22_1"]
    - endpoints: ["gpu023:enp24s0np0", "leaf001:eth23_1"]
    - endpoints: ["gpu024:enp24s0np0", "leaf001:eth24_1"]
    - endpoints: ["gpu025:enp24s0np0", "leaf001:eth25_1"]
    - endpoints: ["gpu026:enp24s0np0", "leaf001:eth26_1"]
    - endpoints: ["gpu027:enp24s0np0", "leaf001:eth27_1"]
    - endpoints: ["gpu028:enp24s0np0", "leaf001:eth28_1"]
    - endpoints: ["gpu029:enp24s0np0", "leaf001:eth29_1"]
    - endpoints: ["gpu030:enp24s0np0", "leaf001:eth30_1"]
    - endpoints: ["gpu031:enp24s0np0", "leaf001:eth31_1"]
    - endpoints: ["gpu001:enp64s0np0", "leaf002:eth1_1"]
    - endpoints: ["gpu002:enp64s0np0", "leaf002:eth2_1"]
    - endpoints: ["gpu003:enp64s0np0", "leaf002:eth3_1"]
    - endpoints: ["gpu004:enp64s0np0", "leaf002:eth4_1"]
    - endpoints: ["gpu005:enp64s0np0", "leaf002:eth5_1"]
    - endpoints: ["gpu006:enp64s0np0", "leaf002:eth6_1"]
    - endpoints: ["gpu007:enp64s0np0", "leaf002:eth7_1"]
    - endpoints: ["gpu008:enp64s0np0", "leaf002:eth8_1"]
    - endpoints: ["gpu009:enp64s0np0", "leaf002:eth9_1"]
    - endpoints: ["gpu010:enp64s0np0", "leaf002:eth10_1"]
    - endpoints: ["gpu011:enp64s0np0", "leaf002:eth11_1"]
    - endpoints: ["gpu012:enp64s0np0", "leaf002:eth12_1"]
    - endpoints: ["gpu013:enp64s0np0", "leaf002:eth13_1"]
    - endpoints: ["gpu014:enp64s0np0", "leaf002:eth14_1"]
    - endpoints: ["gpu015:enp64s0np0", "leaf002:eth15_1"]
    - endpoints: ["gpu016:enp64s0np0", "leaf002:eth16_1"]
    - endpoints: ["gpu017:enp64s0np0", "leaf002:eth17_1"]
    - endpoints: ["gpu018:enp64s0np0", "leaf002:eth18_1"]
    - endpoints: ["gpu019:enp64s0np0", "leaf002:eth19_1"]
    - endpoints: ["gpu020:enp64s0np0", "leaf002:eth20_1"]
    - endpoints: ["gpu021:enp64s0np0", "leaf002:eth21_1"]
    - endpoints: ["gpu022:enp64s0np0", "leaf002:eth22_1"]
    - endpoints: ["gpu023:enp64s0np0", "leaf002:eth23_1"]
    - endpoints: ["gpu024:enp64s0np0", "leaf002:eth24_1"]
    - endpoints: ["gpu025:enp64s0np0", "leaf002:eth25_1"]
    - endpoints: ["gpu026:enp64s0np0", "leaf002:eth26_1"]
    - endpoints: ["gpu027:enp64s0np0", "leaf002:eth27_1"]
    - endpoints: ["gpu028:enp64s0np0", "leaf002:eth28_1"]
    - endpoints: ["gpu029:enp64s0np0", "leaf002:eth29_1"]
    - endpoints: ["gpu030:enp64s0np0", "leaf002:eth30_1"]
    - endpoints: ["gpu031:enp64s0np0", "leaf002:eth31_1"]
    - endpoints: ["gpu001:enp79s0np0", "leaf003:eth1_1"]
    - endpoints: ["gpu002:enp79s0np0", "leaf003:eth2_1"]
    - endpoints: ["gpu003:enp79s0np0", "leaf003:eth3_1"]
    - endpoints: ["gpu004:enp79s0np0", "leaf003:eth4_1"]
    - endpoints: ["gpu005:enp79s0np0", "leaf003:eth5_1"]
    - endpoints: ["gpu006:enp79s0np0", "leaf003:eth6_1"]
    - endpoints: ["gpu007:enp79s0np0", "leaf003:eth7_1"]
    - endpoints: ["gpu008:enp79s0np0", "leaf003:eth8_1"]
    - endpoints: ["gpu009:enp79s0np0", "leaf003:eth9_1"]
    - endpoints: ["gpu010:enp79s0np0", "leaf003:eth10_1"]
    - endpoints: ["gpu011:enp79s0np0", "leaf003:eth11_1"]
    - endpoints: ["gpu012:enp79s0np0", "leaf003:eth12_1"]
    - endpoints: ["gpu013:enp79s0np0", "leaf003:eth13_1"]
    - endpoints: ["gpu014:enp79s0np0", "leaf003:eth14_1"]
    - endpoints: ["gpu015:enp79s0np0", "leaf003:eth15_1"]
    - endpoints: ["gpu016:enp79s0np0", "leaf003:eth16_1"]
    - endpoints: ["gpu017:enp79s0np0", "leaf003:eth17_1"]
    - endpoints: ["gpu018:enp79s0np0", "leaf003:eth18_1"]
    - endpoints: ["gpu019:enp79s0np0", "leaf003:eth19_1"]
    - endpoints: ["gpu020:enp79s0np0", "leaf003:eth20_1"]
    - endpoints: ["gpu021:enp79s0np0", "leaf003:eth21_1"]
    - endpoints: ["gpu022:enp79s0np0", "leaf003:eth22_1"]
    - endpoints: ["gpu023:enp79s0np0", "leaf003:eth23_1"]
    - endpoints: ["gpu024:enp79s0np0", "leaf003:eth24_1"]
    - endpoints: ["gpu025:enp79s0np0", "leaf003:eth25_1"]
    - endpoints: ["gpu026:enp79s0np0", "leaf003:eth26_1"]
    - endpoints: ["gpu027:enp79s0np0", "leaf003:eth27_1"]
    - endpoints: ["gpu028:enp79s0np0", "leaf003:eth28_1"]
    - endpoints: ["gpu029:enp79s0np0", "leaf003:eth29_1"]
    - endpoints: ["gpu030:enp79s0np0", "leaf003:eth30_1"]
    - endpoints: ["gpu031:enp79s0np0", "leaf003:eth31_1"]
    - endpoints: ["gpu001:enp94s0np0", "leaf004:eth1_1"]
    - endpoints: ["gpu002:enp94s0np0", "leaf004:eth2_1"]
    - endpoints: ["gpu003:enp94s0np0", "leaf004:eth3_1"]
    - endpoints: ["gpu004:enp94s0np0", "leaf004:eth4_1"]
    - endpoints: ["gpu005:enp94s0np0", "leaf004:eth5_1"]
    - endpoints: ["gpu006:enp94s0np0", "leaf004:eth6_1"]
    - endpoints: ["gpu007:enp94s0np0", "leaf004:eth7_1"]
    - endpoints: ["gpu008:enp94s0np0", "leaf004:eth8_1"]
    - endpoints: ["gpu009:enp94s0np0", "leaf004:eth9_1"]
    - endpoints: ["gpu010:enp94s0np0", "leaf004:eth10_1"]
    - endpoints: ["gpu011:enp94s0np0", "leaf004:eth11_1"]
    - endpoints: ["gpu012:enp94s0np0", "leaf004:eth12_1"]
    - endpoints: ["gpu013:enp94s0np0", "leaf004:eth13_1"]
    - endpoints: ["gpu014:enp94s0np0", "leaf004:eth14_1"]
    - endpoints: ["gpu015:enp94s0np0", "leaf004:eth15_1"]
    - endpoints: ["gpu016:enp94s0np0", "leaf004:eth16_1"]
    - endpoints: ["gpu017:enp94s0np0", "leaf004:eth17_1"]
    - endpoints: ["gpu018:enp94s0np0", "leaf004:eth18_1"]
    - endpoints: ["gpu019:enp94s0np0", "leaf004:eth19_1"]
    - endpoints: ["gpu020:enp94s0np0", "leaf004:eth20_1"]
    - endpoints: ["gpu021:enp94s0np0", "leaf004:eth21_1"]
    - endpoints: ["gpu022:enp94s0np0", "leaf004:eth22_1"]
    - endpoints: ["gpu023:enp94s0np0", "leaf004:eth23_1"]
    - endpoints: ["gpu024:enp94s0np0", "leaf004:eth24_1"]
    - endpoints: ["gpu025:enp94s0np0", "leaf004:eth25_1"]
    - endpoints: ["gpu026:enp94s0np0", "leaf004:eth26_1"]
    - endpoints: ["gpu027:enp94s0np0", "leaf004:eth27_1"]
    - endpoints: ["gpu028:enp94s0np0", "leaf004:eth28_1"]
    - endpoints: ["gpu029:enp94s0np0", "leaf004:eth29_1"]
    - endpoints: ["gpu030:enp94s0np0", "leaf004:eth30_1"]
    - endpoints: ["gpu031:enp94s0np0", "leaf004:eth31_1"]
    - endpoints: ["gpu001:enp154s0np0", "leaf005:eth1_1"]
    - endpoints: ["gpu002:enp154s0np0", "leaf005:eth2_1"]
    - endpoints: ["gpu003:enp154s0np0", "leaf005:eth3_1"]
    - endpoints: ["gpu004:enp154s0np0", "leaf005:eth4_1"]
    - endpoints: ["gpu005:enp154s0np0", "leaf005:eth5_1"]
    - endpoints: ["gpu006:enp154s0np0", "leaf005:eth6_1"]
    - endpoints: ["gpu007:enp154s0np0", "leaf005:eth7_1"]
    - endpoints: ["gpu008:enp154s0np0", "leaf005:eth8_1"]
    - endpoints: ["gpu009:enp154s0np0", "leaf005:eth9_1"]
    - endpoints: ["gpu010:enp154s0np0", "leaf005:eth10_1"]
    - endpoints: ["gpu011:enp154s0np0", "leaf005:eth11_1"]
    - endpoints: ["gpu012:enp154s0np0", "leaf005:eth12_1"]
    - endpoints: ["gpu013:enp154s0np0", "leaf005:eth13_1"]
    - endpoints: ["gpu014:enp154s0np0", "leaf005:eth14_1"]
    - endpoints: ["gpu015:enp154s0np0", "leaf005:eth15_1"]
    - endpoints: ["gpu016:enp154s0np0", "leaf005:eth16_1"]
    - endpoints: ["gpu017:enp154s0np0", "leaf005:eth17_1"]
    - endpoints: ["gpu018:enp154s0np0", "leaf005:eth18_1"]
    - endpoints: ["gpu019:enp154s0np0", "leaf005:eth19_1"]
    - endpoints: ["gpu020:enp154s0np0", "leaf005:eth20_1"]
    - endpoints: ["gpu021:enp154s0np0", "leaf005:eth21_1"]
    - endpoints: ["gpu022:enp154s0np0", "leaf005:eth22_1"]
    - endpoints: ["gpu023:enp154s0np0", "leaf005:eth23_1"]
    - endpoints: ["gpu024:enp154s0np0", "leaf005:eth24_1"]
    - endpoints: ["gpu025:enp154s0np0", "leaf005:eth25_1"]
    - endpoints: ["gpu026:enp154s0np0", "leaf005:eth26_1"]
    - endpoints: ["gpu027:enp154s0np0", "leaf005:eth27_1"]
    - endpoints: ["gpu028:enp154s0np0", "leaf005:eth28_1"]
    - endpoints: ["gpu029:enp154s0np0", "leaf005:eth29_1"]
    - endpoints: ["gpu030:enp154s0np0", "leaf005:eth30_1"]
    - endpoints: ["gpu031:enp154s0np0", "leaf005:eth31_1"]
    - endpoints: ["gpu001:enp192s0np0", "leaf006:eth1_1"]
    - endpoints: ["gpu002:enp192s0np0", "leaf006:eth2_1"]
    - endpoints: ["gpu003:enp192s0np0", "leaf006:eth3_1"]
    - endpoints: ["gpu004:enp192s0np0", "leaf006:eth4_1"]
    - endpoints: ["gpu005:enp192s0np0", "leaf006:eth5_1"]
    - endpoints: ["gpu006:enp192s0np0", "leaf006:eth6_1"]
    - endpoints: ["gpu007:enp192s0np0", "leaf006:eth7_1"]
    - endpoints: ["gpu008:enp192s0np0", "leaf006:eth8_1"]
    - endpoints: ["gpu009:enp192s0np0", "leaf006:eth9_1"]
    - endpoints: ["gpu010:enp192s0np0", "leaf006:eth10_1"]
    - endpoints: ["gpu011:enp192s0np0", "leaf006:eth11_1"]
    - endpoints: ["gpu012:enp192s0np0", "leaf006:eth12_1"]
    - endpoints: ["gpu013:enp192s0np0", "leaf006:eth13_1"]
    - endpoints: ["gpu014:enp192s0np0", "leaf006:eth14_1"]
    - endpoints: ["gpu015:enp192s0np0", "leaf006:eth15_1"]
    - endpoints: ["gpu016:enp192s0np0", "leaf006:eth16_1"]
    - endpoints: ["gpu017:enp192s0np0", "leaf006:eth17_1"]
    - endpoints: ["gpu018:enp192s0np0", "leaf006:eth18_1"]
    - endpoints: ["gpu019:enp192s0np0", "leaf006:eth19_1"]
    - endpoints: ["gpu020:enp192s0np0", "leaf006:eth20_1"]
    - endpoints: ["gpu021:enp192s0np0", "leaf006:eth21_1"]
    - endpoints: ["gpu022:enp192s0np0", "leaf006:eth22_1"]
    - endpoints: ["gpu023:enp192s0np0", "leaf006:eth23_1"]
    - endpoints: ["gpu024:enp192s0np0", "leaf006:eth24_1"]
    - endpoints: ["gpu025:enp192s0np0", "leaf006:eth25_1"]
    - endpoints: ["gpu026:enp192s0np0", "leaf006:eth26_1"]
    - endpoints: ["gpu027:enp192s0np0", "leaf006:eth27_1"]
    - endpoints: ["gpu028:enp192s0np0", "leaf006:eth28_1"]
    - endpoints: ["gpu029:enp192s0np0", "leaf006:eth29_1"]
    - endpoints: ["gpu030:enp192s0np0", "leaf006:eth30_1"]
    - endpoints: ["gpu031:enp192s0np0", "leaf006:eth31_1"]
    - endpoints: ["gpu001:enp206s0np0", "leaf007:eth1_1"]
    - endpoints: ["gpu002:enp206s0np0", "leaf007:eth2_1"]
    - endpoints: ["gpu003:enp206s0np0", "leaf007:eth3_1"]
    - endpoints: ["gpu004:enp206s0np0", "leaf007:eth4_1"]
    - endpoints: ["gpu005:enp206s0np0", "leaf007:eth5_1"]
    - endpoints: ["gpu006:enp206s0np0", "leaf007:eth6_1"]
    - endpoints: ["gpu007:enp206s0np0", "leaf007:eth7_1"]
    - endpoints: ["gpu008:enp206s0np0", "leaf007:eth8_1"]
    - endpoints: ["gpu009:enp206s0np0", "leaf007:eth9_1"]
    - endpoints: ["gpu010:enp206s0np0", "leaf007:eth10_1"]
    - endpoints: ["gpu011:enp206s0np0", "leaf007:eth11_1"]
    - endpoints: ["gpu012:enp206s0np0", "leaf007:eth12_1"]
    - endpoints: ["gpu013:enp206s0np0", "leaf007:eth13_1"]
    - endpoints: ["gpu014:enp206s0np0", "leaf007:eth14_1"]
    - endpoints: ["gpu015:enp206s0np0", "leaf007:eth15_1"]
    - endpoints: ["gpu016:enp206s0np0", "leaf007:eth16_1"]
    - endpoints: ["gpu017:enp206s0np0", "leaf007:eth17_1"]
    - endpoints: ["gpu018:enp206s0np0", "leaf007:eth18_1"]
    - endpoints: ["gpu019:enp206s0np0", "leaf007:eth19_1"]
    - endpoints: ["gpu020:enp206s0np0", "leaf007:eth20_1"]
    - endpoints: ["gpu021:enp206s0np0", "leaf007:eth21_1"]
    - endpoints: ["gpu022:enp206s0np0", "leaf007:eth22_1"]
    - endpoints: ["gpu023:enp206s0np0", "leaf007:eth23_1"]
    - endpoints: ["gpu024:enp206s0np0", "leaf007:eth24_1"]
    - endpoints: ["gpu025:enp206s0np0", "leaf007:eth25_1"]
    - endpoints: ["gpu026:enp206s0np0", "leaf007:eth26_1"]
    - endpoints: ["gpu027:enp206s0np0", "leaf007:eth27_1"]
    - endpoints: ["gpu028:enp206s0np0", "leaf007:eth28_1"]
    - endpoints: ["gpu029:enp206s0np0", "leaf007:eth29_1"]
    - endpoints: ["gpu030:enp206s0np0", "leaf007:eth30_1"]
    - endpoints: ["gpu031:enp206s0np0", "leaf007:eth31_1"]
    - endpoints: ["gpu001:enp220s0np0", "leaf008:eth1_1"]
    - endpoints: ["gpu002:enp220s0np0", "leaf008:eth2_1"]
    - endpoints: ["gpu003:enp220s0np0", "leaf008:eth3_1"]
    - endpoints: ["gpu004:enp220s0np0", "leaf008:eth4_1"]
    - endpoints: ["gpu005:enp220s0np0", "leaf008:eth5_1"]
    - endpoints: ["gpu006:enp220s0np0", "leaf008:eth6_1"]
    - endpoints: ["gpu007:enp220s0np0", "leaf008:eth7_1"]
    - endpoints: ["gpu008:enp220s0np0", "leaf008:eth8_1"]
    - endpoints: ["gpu009:enp220s0np0", "leaf008:eth9_1"]
    - endpoints: ["gpu010:enp220s0np0", "leaf008:eth10_1"]
    - endpoints: ["gpu011:enp220s0np0", "leaf008:eth11_1"]
    - endpoints: ["gpu012:enp220s0np0", "leaf008:eth12_1"]
    - endpoints: ["gpu013:enp220s0np0", "leaf008:eth13_1"]
    - endpoints: ["gpu014:enp220s0np0", "leaf008:eth14_1"]
    - endpoints: ["gpu015:enp220s0np0", "leaf008:eth15_1"]
    - endpoints: ["gpu016:enp220s0np0", "leaf008:eth16_1"]
    - endpoints: ["gpu017:enp220s0np0", "leaf008:eth17_1"]
    - endpoints: ["gpu018:enp220s0np0", "leaf008:eth18_1"]
    - endpoints: ["gpu019:enp220s0np0", "leaf008:eth19_1"]
    - endpoints: ["gpu020:enp220s0np0", "leaf008:eth20_1"]
    - endpoints: ["gpu021:enp220s0np0", "leaf008:eth21_1"]
    - endpoints: ["gpu022:enp220s0np0", "leaf008:eth22_1"]
    - endpoints: ["gpu023:enp220s0np0", "leaf008:eth23_1"]
    - endpoints: ["gpu024:enp220s0np0", "leaf008:eth24_1"]
    - endpoints: ["gpu025:enp220s0np0", "leaf008:eth25_1"]
    - endpoints: ["gpu026:enp220s0np0", "leaf008:eth26_1"]
    - endpoints: ["gpu027:enp220s0np0", "leaf008:eth27_1"]
    - endpoints: ["gpu028:enp220s0np0", "leaf008:eth28_1"]
    - endpoints: ["gpu029:enp220s0np0", "leaf008:eth29_1"]
    - endpoints: ["gpu030:enp220s0np0", "leaf008:eth30_1"]
    - endpoints: ["gpu031:enp220s0np0", "leaf008:eth31_1"]
    - endpoints: ["leaf001:eth33_1", "spine001:eth1_1"]
    - endpoints: ["leaf001:eth34_1", "spine002:eth1_1"]
    - endpoints: ["leaf001:eth35_1", "spine003:eth1_1"]
    - endpoints: ["leaf001:eth36_1", "spine004:eth1_1"]
    - endpoints: ["leaf001:eth37_1", "spine001:eth9_1"]
    - endpoints: ["leaf001:eth38_1", "spine002:eth9_1"]
    - endpoints: ["leaf001:eth39_1", "spine003:eth9_1"]
    - endpoints: ["leaf001:eth40_1", "spine004:eth9_1"]
    - endpoints: ["leaf001:eth41_1", "spine001:eth17_1"]
    - endpoints: ["leaf001:eth42_1", "spine002:eth17_1"]
    - endpoints: ["leaf001:eth43_1", "spine003:eth17_1"]
    - endpoints: ["leaf001:eth44_1", "spine004:eth17_1"]
    - endpoints: ["leaf001:eth45_1", "spine001:eth25_1"]
    - endpoints: ["leaf001:eth46_1", "spine002:eth25_1"]
    - endpoints: ["leaf001:eth47_1", "spine003:eth25_1"]
    - endpoints: ["leaf001:eth48_1", "spine004:eth25_1"]
    - endpoints: ["leaf001:eth49_1", "spine001:eth33_1"]
    - endpoints: ["leaf001:eth50_1", "spine002:eth33_1"]
    - endpoints: ["leaf001:eth51_1", "spine003:eth33_1"]
    - endpoints: ["leaf001:eth52_1", "spine004:eth33_1"]
    - endpoints: ["leaf001:eth53_1", "spine001:eth41_1"]
    - endpoints: ["leaf001:eth54_1", "spine002:eth41_1"]
    - endpoints: ["leaf001:eth55_1", "spine003:eth41_1"]
    - endpoints: ["leaf001:eth56_1", "spine004:eth41_1"]
    - endpoints: ["leaf001:eth57_1", "spine001:eth49_1"]
    - endpoints: ["leaf001:eth58_1", "spine002:eth49_1"]
    - endpoints: ["leaf001:eth59_1", "spine003:eth49_1"]
    - endpoints: ["leaf001:eth60_1", "spine004:eth49_1"]
    - endpoints: ["leaf001:eth61_1", "spine001:eth57_1"]
    - endpoints: ["leaf001:eth62_1", "spine002:eth57_1"]
    - endpoints: ["leaf001:eth63_1", "spine003:eth57_1"]
    - endpoints: ["leaf001:eth64_1", "spine004:eth57_1"]
    - endpoints: ["leaf002:eth33_1", "spine001:eth2_1"]
    - endpoints: ["leaf002:eth34_1", "spine002:eth2_1"]
    - endpoints: ["leaf002:eth35_1", "spine003:eth2_1"]
    - endpoints: ["leaf002:eth36_1", "spine004:eth2_1"]
    - endpoints: ["leaf002:eth37_1", "spine001:eth10_1"]
    - endpoints: ["leaf002:eth38_1", "spine002:eth10_1"]
    - endpoints: ["leaf002:eth39_1", "spine003:eth10_1"]
    - endpoints: ["leaf002:eth40_1", "spine004:eth10_1"]
    - endpoints: ["leaf002:eth41_1", "spine001:eth18_1"]
    - endpoints: ["leaf002:eth42_1", "spine002:eth18_1"]
    - endpoints: ["leaf002:eth43_1", "spine003:eth18_1"]
    - endpoints: ["leaf002:eth44_1", "spine004:eth18_1"]
    - endpoints: ["leaf002:eth45_1", "spine001:eth26_1"]
    - endpoints: ["leaf002:eth46_1", "spine002:eth26_1"]
    - endpoints: ["leaf002:eth47_1", "spine003:eth26_1"]
    - endpoints: ["leaf002:eth48_1", "spine004:eth26_1"]
    - endpoints: ["leaf002:eth49_1", "spine001:eth34_1"]
    - endpoints: ["leaf002:eth50_1", "spine002:eth34_1"]
    - endpoints: ["leaf002:eth51_1", "spine003:eth34_1"]
    - endpoints: ["leaf002:eth52_1", "spine004:eth34_1"]
    - endpoints: ["leaf002:eth53_1", "spine001:eth42_1"]
    - endpoints: ["leaf002:eth54_1", "spine002:eth42_1"]
    - endpoints: ["leaf002:eth55_1", "spine003:eth42_1"]
    - endpoints: ["leaf002:eth56_1", "spine004:eth42_1"]
    - endpoints: ["leaf002:eth57_1", "spine001:eth50_1"]
    - endpoints: ["leaf002:eth58_1", "spine002:eth50_1"]
    - endpoints: ["leaf002:eth59_1", "spine003:eth50_1"]
    - endpoints: ["leaf002:eth60_1", "spine004:eth50_1"]
    - endpoints: ["leaf002:eth61_1", "spine001:eth58_1"]
    - endpoints: ["leaf002:eth62_1", "spine002:eth58_1"]
    - endpoints: ["leaf002:eth63_1", "spine003:eth58_1"]
    - endpoints: ["leaf002:eth64_1", "spine004:eth58_1"]
    - endpoints: ["leaf003:eth33_1", "spine001:eth3_1"]
    - endpoints: ["leaf003:eth34_1", "spine002:eth3_1"]
    - endpoints: ["leaf003:eth35_1", "spine003:eth3_1"]
    - endpoints: ["leaf003:eth36_1", "spine004:eth3_1"]
    - endpoints: ["leaf003:eth37_1", "spine001:eth11_1"]
    - endpoints: ["leaf003:eth38_1", "spine002:eth11_1"]
    - endpoints: ["leaf003:eth39_1", "spine003:eth11_1"]
    - endpoints: ["leaf003:eth40_1", "spine004:eth11_1"]
    - endpoints: ["leaf003:eth41_1", "spine001:eth19_1"]
    - endpoints: ["leaf003:eth42_1", "spine002:eth19_1"]
    - endpoints: ["leaf003:eth43_1", "spine003:eth19_1"]
    - endpoints: ["leaf003:eth44_1", "spine004:eth19_1"]
    - endpoints: ["leaf003:eth45_1", "spine001:eth27_1"]
    - endpoints: ["leaf003:eth46_1", "spine002:eth27_1"]
    - endpoints: ["leaf003:eth47_1", "spine003:eth27_1"]
    - endpoints: ["leaf003:eth48_1", "spine004:eth27_1"]
    - endpoints: ["leaf003:eth49_1", "spine001:eth35_1"]
    - endpoints: ["leaf003:eth50_1", "spine002:eth35_1"]
    - endpoints: ["leaf003:eth51_1", "spine003:eth35_1"]
    - endpoints: ["leaf003:eth52_1", "spine004:eth35_1"]
    - endpoints: ["leaf003:eth53_1", "spine001:eth43_1"]
    - endpoints: ["leaf003:eth54_1", "spine002:eth43_1"]
    - endpoints: ["leaf003:eth55_1", "spine003:eth43_1"]
    - endpoints: ["leaf003:eth56_1", "spine004:eth43_1"]
    - endpoints: ["leaf003:eth57_1", "spine001:eth51_1"]
    - endpoints: ["leaf003:eth58_1", "spine002:eth51_1"]
    - endpoints: ["leaf003:eth59_1", "spine003:eth51_1"]
    - endpoints: ["leaf003:eth60_1", "spine004:eth51_1"]
    - endpoints: ["leaf003:eth61_1", "spine001:eth59_1"]
    - endpoints: ["leaf003:eth62_1", "spine002:eth59_1"]
    - endpoints: ["leaf003:eth63_1", "spine003:eth59_1"]
    - endpoints: ["leaf003:eth64_1", "spine004:eth59_1"]
    - endpoints: ["leaf004:eth33_1", "spine001:eth4_1"]
    - endpoints: ["leaf004:eth34_1", "spine002:eth4_1"]
    - endpoints: ["leaf004:eth35_1", "spine003:eth4_1"]
    - endpoints: ["leaf004:eth36_1", "spine004:eth4_1"]
    - endpoints: ["leaf004:eth37_1", "spine001:eth12_1"]
    - endpoints: ["leaf004:eth38_1", "spine002:eth12_1"]
    - endpoints: ["leaf004:eth39_1", "spine003:eth12_1"]
    - endpoints: ["leaf004:eth40_1", "spine004:eth12_1"]
    - endpoints: ["leaf004:eth41_1", "spine001:eth20_1"]
    - endpoints: ["leaf004:eth42_1", "spine002:eth20_1"]
    - endpoints: ["leaf004:eth43_1", "spine003:eth20_1"]
    - endpoints: ["leaf004:eth44_1", "spine004:eth20_1"]
    - endpoints: ["leaf004:eth45_1", "spine001:eth28_1"]
    - endpoints: ["leaf004:eth46_1", "spine002:eth28_1"]
    - endpoints: ["leaf004:eth47_1", "spine003:eth28_1"]
    - endpoints: ["leaf004:eth48_1", "spine004:eth28_1"]
    - endpoints: ["leaf004:eth49_1", "spine001:eth36_1"]
    - endpoints: ["leaf004:eth50_1", "spine002:eth36_1"]
    - endpoints: ["leaf004:eth51_1", "spine003:eth36_1"]
    - endpoints: ["leaf004:eth52_1", "spine004:eth36_1"]
    - endpoints: ["leaf004:eth53_1", "spine001:eth44_1"]
    - endpoints: ["leaf004:eth54_1", "spine002:eth44_1"]
    - endpoints: ["leaf004:eth55_1", "spine003:eth44_1"]
    - endpoints: ["leaf004:eth56_1", "spine004:eth44_1"]
    - endpoints: ["leaf004:eth57_1", "spine001:eth52_1"]
    - endpoints: ["leaf004:eth58_1", "spine002:eth52_1"]
    - endpoints: ["leaf004:eth59_1", "spine003:eth52_1"]
    - endpoints: ["leaf004:eth60_1", "spine004:eth52_1"]
    - endpoints: ["leaf004:eth61_1", "spine001:eth60_1"]
    - endpoints: ["leaf004:eth62_1", "spine002:eth60_1"]
    - endpoints: ["leaf004:eth63_1", "spine003:eth60_1"]
    - endpoints: ["leaf004:eth64_1", "spine004:eth60_1"]
    - endpoints: ["leaf005:eth33_1", "spine001:eth5_1"]
    - endpoints: ["leaf005:eth34_1", "spine002:eth5_1"]
    - endpoints: ["leaf005:eth35_1", "spine003:eth5_1"]
    - endpoints: ["leaf005:eth36_1", "spine004:eth5_1"]
    - endpoints: ["leaf005:eth37_1", "spine001:eth13_1"]
    - endpoints: ["leaf005:eth38_1", "spine002:eth13_1"]
    - endpoints: ["leaf005:eth39_1", "spine003:eth13_1"]
    - endpoints: ["leaf005:eth40_1", "spine004:eth13_1"]
    - endpoints: ["leaf005:eth41_1", "spine001:eth21_1"]
    - endpoints: ["leaf005:eth42_1", "spine002:eth21_1"]
    - endpoints: ["leaf005:eth43_1", "spine003:eth21_1"]
    - endpoints: ["leaf005:eth44_1", "spine004:eth21_1"]
    - endpoints: ["leaf005:eth45_1", "spine001:eth29_1"]
    - endpoints: ["leaf005:eth46_1", "spine002:eth29_1"]
    - endpoints: ["leaf005:eth47_1", "spine003:eth29_1"]
    - endpoints: ["leaf005:eth48_1", "spine004:eth29_1"]
    - endpoints: ["leaf005:eth49_1", "spine001:eth37_1"]
    - endpoints: ["leaf005:eth50_1", "spine002:eth37_1"]
    - endpoints: ["leaf005:eth51_1", "spine003:eth37_1"]
    - endpoints: ["leaf005:eth52_1", "spine004:eth37_1"]
    - endpoints: ["leaf005:eth53_1", "spine001:eth45_1"]
    - endpoints: ["leaf005:eth54_1", "spine002:eth45_1"]
    - endpoints: ["leaf005:eth55_1", "spine003:eth45_1"]
    - endpoints: ["leaf005:eth56_1", "spine004:eth45_1"]
    - endpoints: ["leaf005:eth57_1", "spine001:eth53_1"]
    - endpoints: ["leaf005:eth58_1", "spine002:eth53_1"]
    - endpoints: ["leaf005:eth59_1", "spine003:eth53_1"]
    - endpoints: ["leaf005:eth60_1", "spine004:eth53_1"]
    - endpoints: ["leaf005:eth61_1", "spine001:eth61_1"]
    - endpoints: ["leaf005:eth62_1", "spine002:eth61_1"]
    - endpoints: ["leaf005:eth63_1", "spine003:eth61_1"]
    - endpoints: ["leaf005:eth64_1", "spine004:eth61_1"]
    - endpoints: ["leaf006:eth33_1", "spine001:eth6_1"]
    - endpoints: ["leaf006:eth34_1", "spine002:eth6_1"]
    - endpoints: ["leaf006:eth35_1", "spine003:eth6_1"]
    - endpoints: ["leaf006:eth36_1", "spine004:eth6_1"]
    - endpoints: ["leaf006:eth37_1", "spine001:eth14_1"]
    - endpoints: ["leaf006:eth38_1", "spine002:eth14_1"]
    - endpoints: ["leaf006:eth39_1", "spine003:eth14_1"]
    - endpoints: ["leaf006:eth40_1", "spine004:eth14_1"]
    - endpoints: ["leaf006:eth41_1", "spine001:eth22_1"]
    - endpoints: ["leaf006:eth42_1", "spine002:eth22_1"]
    - endpoints: ["leaf006:eth43_1", "spine003:eth22_1"]
    - endpoints: ["leaf006:eth44_1", "spine004:eth22_1"]
    - endpoints: ["leaf006:eth45_1", "spine001:eth30_1"]
    - endpoints: ["leaf006:eth46_1", "spine002:eth30_1"]
    - endpoints: ["leaf006:eth47_1", "spine003:eth30_1"]
    - endpoints: ["leaf006:eth48_1", "spine004:eth30_1"]
    - endpoints: ["leaf006:eth49_1", "spine001:eth38_1"]
    - endpoints: ["leaf006:eth50_1", "spine002:eth38_1"]
    - endpoints: ["leaf006:eth51_1", "spine003:eth38_1"]
    - endpoints: ["leaf006:eth52_1", "spine004:eth38_1"]
    - endpoints: ["leaf006:eth53_1", "spine001:eth46_1"]
    - endpoints: ["leaf006:eth54_1", "spine002:eth46_1"]
    - endpoints: ["leaf006:eth55_1", "spine003:eth46_1"]
    - endpoints: ["leaf006:eth56_1", "spine004:eth46_1"]
    - endpoints: ["leaf006:eth57_1", "spine001:eth54_1"]
    - endpoints: ["leaf006:eth58_1", "spine002:eth54_1"]
    - endpoints: ["leaf006:eth59_1", "spine003:eth54_1"]
    - endpoints: ["leaf006:eth60_1", "spine004:eth54_1"]
    - endpoints: ["leaf006:eth61_1", "spine001:eth62_1"]
    - endpoints: ["leaf006:eth62_1", "spine002:eth62_1"]
    - endpoints: ["leaf006:eth63_1", "spine003:eth62_1"]
    - endpoints: ["leaf006:eth64_1", "spine004:eth62_1"]
    - endpoints: ["leaf007:eth33_1", "spine001:eth7_1"]
    - endpoints: ["leaf007:eth34_1", "spine002:eth7_1"]
    - endpoints: ["leaf007:eth35_1", "spine003:eth7_1"]
    - endpoints: ["leaf007:eth36_1", "spine004:eth7_1"]
    - endpoints: ["leaf007:eth37_1", "spine001:eth15_1"]
    - endpoints: ["leaf007:eth38_1", "spine002:eth15_1"]
    - endpoints: ["leaf007:eth39_1", "spine003:eth15_1"]
    - endpoints: ["leaf007:eth40_1", "spine004:eth15_1"]
    - endpoints: ["leaf007:eth41_1", "spine001:eth23_1"]
    - endpoints: ["leaf007:eth42_1", "spine002:eth23_1"]
    - endpoints: ["leaf007:eth43_1", "spine003:eth23_1"]
    - endpoints: ["leaf007:eth44_1", "spine004:eth23_1"]
    - endpoints: ["leaf007:eth45_1", "spine001:eth31_1"]
    - endpoints: ["leaf007:eth46_1", "spine002:eth31_1"]
    - endpoints: ["leaf007:eth47_1", "spine003:eth31_1"]
    - endpoints: ["leaf007:eth48_1", "spine004:eth31_1"]
    - endpoints: ["leaf007:eth49_1", "spine001:eth39_1"]
    - endpoints: ["leaf007:eth50_1", "spine002:eth39_1"]
    - endpoints: ["leaf007:eth51_1", "spine003:eth39_1"]
    - endpoints: ["leaf007:eth52_1", "spine004:eth39_1"]
    - endpoints: ["leaf007:eth53_1", "spine001:eth47_1"]
    - endpoints: ["leaf007:eth54_1", "spine002:eth47_1"]
    - endpoints: ["leaf007:eth55_1", "spine003:eth47_1"]
    - endpoints: ["leaf007:eth56_1", "spine004:eth47_1"]
    - endpoints: ["leaf007:eth57_1", "spine001:eth55_1"]
    - endpoints: ["leaf007:eth58_1", "spine002:eth55_1"]
    - endpoints: ["leaf007:eth59_1", "spine003:eth55_1"]
    - endpoints: ["leaf007:eth60_1", "spine004:eth55_1"]
    - endpoints: ["leaf007:eth61_1", "spine001:eth63_1"]
    - endpoints: ["leaf007:eth62_1", "spine002:eth63_1"]
    - endpoints: ["leaf007:eth63_1", "spine003:eth63_1"]
    - endpoints: ["leaf007:eth64_1", "spine004:eth63_1"]
    - endpoints: ["leaf008:eth33_1", "spine001:eth8_1"]
    - endpoints: ["leaf008:eth34_1", "spine002:eth8_1"]
    - endpoints: ["leaf008:eth35_1", "spine003:eth8_1"]
    - endpoints: ["leaf008:eth36_1", "spine004:eth8_1"]
    - endpoints: ["leaf008:eth37_1", "spine001:eth16_1"]
    - endpoints: ["leaf008:eth38_1", "spine002:eth16_1"]
    - endpoints: ["leaf008:eth39_1", "spine003:eth16_1"]
    - endpoints: ["leaf008:eth40_1", "spine004:eth16_1"]
    - endpoints: ["leaf008:eth41_1", "spine001:eth24_1"]
    - endpoints: ["leaf008:eth42_1", "spine002:eth24_1"]
    - endpoints: ["leaf008:eth43_1", "spine003:eth24_1"]
    - endpoints: ["leaf008:eth44_1", "spine004:eth24_1"]
    - endpoints: ["leaf008:eth45_1", "spine001:eth32_1"]
    - endpoints: ["leaf008:eth46_1", "spine002:eth32_1"]
    - endpoints: ["leaf008:eth47_1", "spine003:eth32_1"]
    - endpoints: ["leaf008:eth48_1", "spine004:eth32_1"]
    - endpoints: ["leaf008:eth49_1", "spine001:eth40_1"]
    - endpoints: ["leaf008:eth50_1", "spine002:eth40_1"]
    - endpoints: ["leaf008:eth51_1", "spine003:eth40_1"]
    - endpoints: ["leaf008:eth52_1", "spine004:eth40_1"]
    - endpoints: ["leaf008:eth53_1", "spine001:eth48_1"]
    - endpoints: ["leaf008:eth54_1", "spine002:eth48_1"]
    - endpoints: ["leaf008:eth55_1", "spine003:eth48_1"]
    - endpoints: ["leaf008:eth56_1", "spine004:eth48_1"]
    - endpoints: ["leaf008:eth57_1", "spine001:eth56_1"]
    - endpoints: ["leaf008:eth58_1", "spine002:eth56_1"]
    - endpoints: ["leaf008:eth59_1", "spine003:eth56_1"]
    - endpoints: ["leaf008:eth60_1", "spine004:eth56_1"]
    - endpoints: ["leaf008:eth61_1", "spine001:eth64_1"]
    - endpoints: ["leaf008:eth62_1", "spine002:eth64_1"]
    - endpoints: ["leaf008:eth63_1", "spine003:eth64_1"]
    - endpoints: ["leaf008:eth64_1", "spine004:eth64_1"]
