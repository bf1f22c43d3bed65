# Written by railwright; the containerlab variant leaves out all lossless settings, the site's management settings, ECMP
# limits of 64 or more.
name: "minilab"
topology:
  nodes:
    "leaf001":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/leaf001.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/leaf001.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/leaf001.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "leaf002":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/leaf002.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/leaf002.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/leaf002.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "leaf003":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/leaf003.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/leaf003.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/leaf003.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "leaf004":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/leaf004.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/leaf004.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/leaf004.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "spine001":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/spine001.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/spine001.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/spine001.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "spine002":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/spine002.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/spine002.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/spine002.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.1/31 10.0.0.0 nic2 10.0.0.9/31 10.0.0.8"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.3/31 10.0.0.2 nic2 10.0.0.11/31 10.0.0.10"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.5/31 10.0.0.4 nic2 10.0.0.13/31 10.0.0.12"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.7/31 10.0.0.6 nic2 10.0.0.15/31 10.0.0.14"
    "gpu005":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.17/31 10.0.0.16 nic2 10.0.0.25/31 10.0.0.24"
    "gpu006":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.19/31 10.0.0.18 nic2 10.0.0.27/31 10.0.0.26"
    "gpu007":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.21/31 10.0.0.20 nic2 10.0.0.29/31 10.0.0.28"
    "gpu008":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.23/31 10.0.0.22 nic2 10.0.0.31/31 10.0.0.30"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:swp1s0"]
    - endpoints: ["gpu002:nic1", "leaf001:swp1s1"]
    - endpoints: ["gpu003:nic1", "leaf001:swp2s0"]
    - endpoints: ["gpu004:nic1", "leaf001:swp2s1"]
    - endpoints: ["gpu001:nic2", "leaf002:swp1s0"]
    - endpoints: ["gpu002:nic2", "leaf002:swp1s1"]
    - endpoints: ["gpu003:nic2", "leaf002:swp2s0"]
    - endpoints: ["gpu004:nic2", "leaf002:swp2s1"]
    - endpoints: ["gpu005:nic1", "leaf003:swp1s0"]
    - endpoints: ["gpu006:nic1", "leaf003:swp1s1"]
    - endpoints: ["gpu007:nic1", "leaf003:swp2s0"]
    - endpoints: ["gpu008:nic1", "leaf003:swp2s1"]
    - endpoints: ["gpu005:nic2", "leaf004:swp1s0"]
    - endpoints: ["gpu006:nic2", "leaf004:swp1s1"]
    - endpoints: ["gpu007:nic2", "leaf004:swp2s0"]
    - endpoints: ["gpu008:nic2", "leaf004:swp2s1"]
    - endpoints: ["leaf001:swp3s0", "spine001:swp1s0"]
    - endpoints: ["leaf001:swp3s1", "spine002:swp1s0"]
    - endpoints: ["leaf001:swp4s0", "spine001:swp3s0"]
    - endpoints: ["leaf001:swp4s1", "spine002:swp3s0"]
    - endpoints: ["leaf002:swp3s0", "spine001:swp1s1"]
    - endpoints: ["leaf002:swp3s1", "spine002:swp1s1"]
    - endpoints: ["leaf002:swp4s0", "spine001:swp3s1"]
    - endpoints: ["leaf002:swp4s1", "spine002:swp3s1"]
    - endpoints: ["leaf003:swp3s0", "spine001:swp2s0"]
    - endpoints: ["leaf003:swp3s1", "spine002:swp2s0"]
    - endpoints: ["leaf003:swp4s0", "spine001:swp4s0"]
    - endpoints: ["leaf003:swp4s1", "spine002:swp4s0"]
    - endpoints: ["leaf004:swp3s0", "spine001:swp2s1"]
    - endpoints: ["leaf004:swp3s1", "spine002:swp2s1"]
    - endpoints: ["leaf004:swp4s0", "spine001:swp4s1"]
    - endpoints: ["leaf004:swp4s1", "spine002:swp4s1"]
