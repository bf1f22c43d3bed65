# Written by railwright; the containerlab variant leaves out all lossless settings, the site's management settings, port
# speeds, breakouts, the boot config of SONiC, which a push gives it.
name: "sonic"
topology:
  nodes:
    "leaf001":
      kind: "sonic-vm"
      image: "${SONIC_IMAGE:=vrnetlab/sonic_sonic-vs:latest}"
    "leaf002":
      kind: "sonic-vm"
      image: "${SONIC_IMAGE:=vrnetlab/sonic_sonic-vs:latest}"
    "spine001":
      kind: "sonic-vm"
      image: "${SONIC_IMAGE:=vrnetlab/sonic_sonic-vs:latest}"
    "spine002":
      kind: "sonic-vm"
      image: "${SONIC_IMAGE:=vrnetlab/sonic_sonic-vs:latest}"
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.1/31 10.0.0.0"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.3/31 10.0.0.2"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.5/31 10.0.0.4"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.7/31 10.0.0.6"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:eth1"]
    - endpoints: ["gpu002:nic1", "leaf001:eth2"]
    - endpoints: ["gpu003:nic1", "leaf002:eth1"]
    - endpoints: ["gpu004:nic1", "leaf002:eth2"]
    - endpoints: ["leaf001:eth3", "spine001:eth1"]
    - endpoints: ["leaf001:eth4", "spine002:eth1"]
    - endpoints: ["leaf002:eth3", "spine001:eth2"]
    - endpoints: ["leaf002:eth4", "spine002:eth2"]
