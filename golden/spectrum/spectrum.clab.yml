# Written by railwright; the containerlab variant leaves out all lossless settings, `spray` load balancing, the site's
# management settings, port speeds, hash seeds, breakouts, the boot config of Cumulus VX, which a push gives it.
name: "spectrum"
topology:
  nodes:
    "leaf001":
      kind: "nvidia_cumulusvx"
      image: "${CUMULUS_IMAGE:=vrnetlab/nvidia_cumulus-vx:latest}"
    "leaf002":
      kind: "nvidia_cumulusvx"
      image: "${CUMULUS_IMAGE:=vrnetlab/nvidia_cumulus-vx:latest}"
    "spine001":
      kind: "nvidia_cumulusvx"
      image: "${CUMULUS_IMAGE:=vrnetlab/nvidia_cumulus-vx:latest}"
    "spine002":
      kind: "nvidia_cumulusvx"
      image: "${CUMULUS_IMAGE:=vrnetlab/nvidia_cumulus-vx:latest}"
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.1/31 10.0.0.0 nic2 10.0.0.3/31 10.0.0.2"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.5/31 10.0.0.4 nic2 10.0.0.7/31 10.0.0.6"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.9/31 10.0.0.8 nic2 10.0.0.11/31 10.0.0.10"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.13/31 10.0.0.12 nic2 10.0.0.15/31 10.0.0.14"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:swp1"]
    - endpoints: ["gpu001:nic2", "leaf001:swp2"]
    - endpoints: ["gpu002:nic1", "leaf001:swp3"]
    - endpoints: ["gpu002:nic2", "leaf001:swp4"]
    - endpoints: ["gpu003:nic1", "leaf002:swp1"]
    - endpoints: ["gpu003:nic2", "leaf002:swp2"]
    - endpoints: ["gpu004:nic1", "leaf002:swp3"]
    - endpoints: ["gpu004:nic2", "leaf002:swp4"]
    - endpoints: ["leaf001:swp5", "spine001:swp1"]
    - endpoints: ["leaf001:swp6", "spine002:swp1"]
    - endpoints: ["leaf001:swp7", "spine001:swp3"]
    - endpoints: ["leaf001:swp8", "spine002:swp3"]
    - endpoints: ["leaf002:swp5", "spine001:swp2"]
    - endpoints: ["leaf002:swp6", "spine002:swp2"]
    - endpoints: ["leaf002:swp7", "spine001:swp4"]
    - endpoints: ["leaf002:swp8", "spine002:swp4"]
