# Written by railwright; the containerlab variant leaves out all lossless settings, `cluster` load balancing, the site's
# management settings, port speeds, hash seeds, `update wait-install`, other commands of the switch chip.
name: "rails"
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
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1 10.0.0.2/30 10.0.0.1 nic2 10.0.0.10/30 10.0.0.9"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1 10.0.0.6/30 10.0.0.5 nic2 10.0.0.14/30 10.0.0.13"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1 10.0.0.18/30 10.0.0.17 nic2 10.0.0.26/30 10.0.0.25"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1 10.0.0.22/30 10.0.0.21 nic2 10.0.0.30/30 10.0.0.29"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:eth1_1"]
    - endpoints: ["gpu002:nic1", "leaf001:eth1_5"]
    - endpoints: ["gpu001:nic2", "leaf002:eth1_1"]
    - endpoints: ["gpu002:nic2", "leaf002:eth1_5"]
    - endpoints: ["gpu003:nic1", "leaf003:eth1_1"]
    - endpoints: ["gpu004:nic1", "leaf003:eth1_5"]
    - endpoints: ["gpu003:nic2", "leaf004:eth1_1"]
    - endpoints: ["gpu004:nic2", "leaf004:eth1_5"]
    - endpoints: ["leaf001:eth2_1", "spine001:eth3_1_1"]
    - endpoints: ["leaf001:eth2_5", "spine003:eth3_1_1"]
    - endpoints: ["leaf002:eth2_1", "spine002:eth3_1_1"]
    - endpoints: ["leaf002:eth2_5", "spine004:eth3_1_1"]
    - endpoints: ["leaf003:eth2_1", "spine001:eth3_1_5"]
    - endpoints: ["leaf003:eth2_5", "spine003:eth3_1_5"]
    - endpoints: ["leaf004:eth2_1", "spine002:eth3_1_5"]
    - endpoints: ["leaf004:eth2_5", "spine004:eth3_1_5"]
