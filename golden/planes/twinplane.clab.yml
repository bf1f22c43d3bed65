# Written by railwright; the containerlab variant leaves out all lossless settings, `spray` load balancing, the site's
# management settings, port speeds, hash seeds, `update wait-install`, other commands of the switch chip.
name: "twinplane"
topology:
  nodes:
    "p1-leaf001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-leaf001.startup-config"
      enforce-startup-config: true
    "p1-leaf002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-leaf002.startup-config"
      enforce-startup-config: true
    "p1-leaf003":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-leaf003.startup-config"
      enforce-startup-config: true
    "p1-leaf004":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-leaf004.startup-config"
      enforce-startup-config: true
    "p2-leaf001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-leaf001.startup-config"
      enforce-startup-config: true
    "p2-leaf002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-leaf002.startup-config"
      enforce-startup-config: true
    "p2-leaf003":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-leaf003.startup-config"
      enforce-startup-config: true
    "p2-leaf004":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-leaf004.startup-config"
      enforce-startup-config: true
    "p1-spine001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-spine001.startup-config"
      enforce-startup-config: true
    "p1-spine002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p1-spine002.startup-config"
      enforce-startup-config: true
    "p2-spine001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-spine001.startup-config"
      enforce-startup-config: true
    "p2-spine002":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/p2-spine002.startup-config"
      enforce-startup-config: true
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1p1 10.0.0.1/31 10.0.0.0 nic2p1 10.0.0.3/31 10.0.0.2 nic3p1 10.0.0.5/31 10.0.0.4 nic4p1 10.0.0.7/31 10.0.0.6 nic5p1 10.0.0.17/31 10.0.0.16 nic6p1 10.0.0.19/31 10.0.0.18 nic7p1 10.0.0.21/31 10.0.0.20 nic8p1 10.0.0.23/31 10.0.0.22 nic1p2 10.16.0.1/31 10.16.0.0 nic2p2 10.16.0.3/31 10.16.0.2 nic3p2 10.16.0.5/31 10.16.0.4 nic4p2 10.16.0.7/31 10.16.0.6 nic5p2 10.16.0.17/31 10.16.0.16 nic6p2 10.16.0.19/31 10.16.0.18 nic7p2 10.16.0.21/31 10.16.0.20 nic8p2 10.16.0.23/31 10.16.0.22"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1p1 10.0.0.9/31 10.0.0.8 nic2p1 10.0.0.11/31 10.0.0.10 nic3p1 10.0.0.13/31 10.0.0.12 nic4p1 10.0.0.15/31 10.0.0.14 nic5p1 10.0.0.25/31 10.0.0.24 nic6p1 10.0.0.27/31 10.0.0.26 nic7p1 10.0.0.29/31 10.0.0.28 nic8p1 10.0.0.31/31 10.0.0.30 nic1p2 10.16.0.9/31 10.16.0.8 nic2p2 10.16.0.11/31 10.16.0.10 nic3p2 10.16.0.13/31 10.16.0.12 nic4p2 10.16.0.15/31 10.16.0.14 nic5p2 10.16.0.25/31 10.16.0.24 nic6p2 10.16.0.27/31 10.16.0.26 nic7p2 10.16.0.29/31 10.16.0.28 nic8p2 10.16.0.31/31 10.16.0.30"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1p1 10.0.0.33/31 10.0.0.32 nic2p1 10.0.0.35/31 10.0.0.34 nic3p1 10.0.0.37/31 10.0.0.36 nic4p1 10.0.0.39/31 10.0.0.38 nic5p1 10.0.0.49/31 10.0.0.48 nic6p1 10.0.0.51/31 10.0.0.50 nic7p1 10.0.0.53/31 10.0.0.52 nic8p1 10.0.0.55/31 10.0.0.54 nic1p2 10.16.0.33/31 10.16.0.32 nic2p2 10.16.0.35/31 10.16.0.34 nic3p2 10.16.0.37/31 10.16.0.36 nic4p2 10.16.0.39/31 10.16.0.38 nic5p2 10.16.0.49/31 10.16.0.48 nic6p2 10.16.0.51/31 10.16.0.50 nic7p2 10.16.0.53/31 10.16.0.52 nic8p2 10.16.0.55/31 10.16.0.54"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/11 nic1p1 10.0.0.41/31 10.0.0.40 nic2p1 10.0.0.43/31 10.0.0.42 nic3p1 10.0.0.45/31 10.0.0.44 nic4p1 10.0.0.47/31 10.0.0.46 nic5p1 10.0.0.57/31 10.0.0.56 nic6p1 10.0.0.59/31 10.0.0.58 nic7p1 10.0.0.61/31 10.0.0.60 nic8p1 10.0.0.63/31 10.0.0.62 nic1p2 10.16.0.41/31 10.16.0.40 nic2p2 10.16.0.43/31 10.16.0.42 nic3p2 10.16.0.45/31 10.16.0.44 nic4p2 10.16.0.47/31 10.16.0.46 nic5p2 10.16.0.57/31 10.16.0.56 nic6p2 10.16.0.59/31 10.16.0.58 nic7p2 10.16.0.61/31 10.16.0.60 nic8p2 10.16.0.63/31 10.16.0.62"
  links:
    - endpoints: ["gpu001:nic1p1", "p1-leaf001:eth1_1"]
    - endpoints: ["gpu001:nic2p1", "p1-leaf001:eth1_5"]
    - endpoints: ["gpu001:nic3p1", "p1-leaf001:eth2_1"]
    - endpoints: ["gpu001:nic4p1", "p1-leaf001:eth2_5"]
    - endpoints: ["gpu002:nic1p1", "p1-leaf001:eth3_1"]
    - endpoints: ["gpu002:nic2p1", "p1-leaf001:eth3_5"]
    - endpoints: ["gpu002:nic3p1", "p1-leaf001:eth4_1"]
    - endpoints: ["gpu002:nic4p1", "p1-leaf001:eth4_5"]
    - endpoints: ["gpu001:nic5p1", "p1-leaf002:eth1_1"]
    - endpoints: ["gpu001:nic6p1", "p1-leaf002:eth1_5"]
    - endpoints: ["gpu001:nic7p1", "p1-leaf002:eth2_1"]
    - endpoints: ["gpu001:nic8p1", "p1-leaf002:eth2_5"]
    - endpoints: ["gpu002:nic5p1", "p1-leaf002:eth3_1"]
    - endpoints: ["gpu002:nic6p1", "p1-leaf002:eth3_5"]
    - endpoints: ["gpu002:nic7p1", "p1-leaf002:eth4_1"]
    - endpoints: ["gpu002:nic8p1", "p1-leaf002:eth4_5"]
    - endpoints: ["gpu003:nic1p1", "p1-leaf003:eth1_1"]
    - endpoints: ["gpu003:nic2p1", "p1-leaf003:eth1_5"]
    - endpoints: ["gpu003:nic3p1", "p1-leaf003:eth2_1"]
    - endpoints: ["gpu003:nic4p1", "p1-leaf003:eth2_5"]
    - endpoints: ["gpu004:nic1p1", "p1-leaf003:eth3_1"]
    - endpoints: ["gpu004:nic2p1", "p1-leaf003:eth3_5"]
    - endpoints: ["gpu004:nic3p1", "p1-leaf003:eth4_1"]
    - endpoints: ["gpu004:nic4p1", "p1-leaf003:eth4_5"]
    - endpoints: ["gpu003:nic5p1", "p1-leaf004:eth1_1"]
    - endpoints: ["gpu003:nic6p1", "p1-leaf004:eth1_5"]
    - endpoints: ["gpu003:nic7p1", "p1-leaf004:eth2_1"]
    - endpoints: ["gpu003:nic8p1", "p1-leaf004:eth2_5"]
    - endpoints: ["gpu004:nic5p1", "p1-leaf004:eth3_1"]
    - endpoints: ["gpu004:nic6p1", "p1-leaf004:eth3_5"]
    - endpoints: ["gpu004:nic7p1", "p1-leaf004:eth4_1"]
    - endpoints: ["gpu004:nic8p1", "p1-leaf004:eth4_5"]
    - endpoints: ["gpu001:nic1p2", "p2-leaf001:eth1_1"]
    - endpoints: ["gpu001:nic2p2", "p2-leaf001:eth1_5"]
    - endpoints: ["gpu001:nic3p2", "p2-leaf001:eth2_1"]
    - endpoints: ["gpu001:nic4p2", "p2-leaf001:eth2_5"]
    - endpoints: ["gpu002:nic1p2", "p2-leaf001:eth3_1"]
    - endpoints: ["gpu002:nic2p2", "p2-leaf001:eth3_5"]
    - endpoints: ["gpu002:nic3p2", "p2-leaf001:eth4_1"]
    - endpoints: ["gpu002:nic4p2", "p2-leaf001:eth4_5"]
    - endpoints: ["gpu001:nic5p2", "p2-leaf002:eth1_1"]
    - endpoints: ["gpu001:nic6p2", "p2-leaf002:eth1_5"]
    - endpoints: ["gpu001:nic7p2", "p2-leaf002:eth2_1"]
    - endpoints: ["gpu001:nic8p2", "p2-leaf002:eth2_5"]
    - endpoints: ["gpu002:nic5p2", "p2-leaf002:eth3_1"]
    - endpoints: ["gpu002:nic6p2", "p2-leaf002:eth3_5"]
    - endpoints: ["gpu002:nic7p2", "p2-leaf002:eth4_1"]
    - endpoints: ["gpu002:nic8p2", "p2-leaf002:eth4_5"]
    - endpoints: ["gpu003:nic1p2", "p2-leaf003:eth1_1"]
    - endpoints: ["gpu003:nic2p2", "p2-leaf003:eth1_5"]
    - endpoints: ["gpu003:nic3p2", "p2-leaf003:eth2_1"]
    - endpoints: ["gpu003:nic4p2", "p2-leaf003:eth2_5"]
    - endpoints: ["gpu004:nic1p2", "p2-leaf003:eth3_1"]
    - endpoints: ["gpu004:nic2p2", "p2-leaf003:eth3_5"]
    - endpoints: ["gpu004:nic3p2", "p2-leaf003:eth4_1"]
    - endpoints: ["gpu004:nic4p2", "p2-leaf003:eth4_5"]
    - endpoints: ["gpu003:nic5p2", "p2-leaf004:eth1_1"]
    - endpoints: ["gpu003:nic6p2", "p2-leaf004:eth1_5"]
    - endpoints: ["gpu003:nic7p2", "p2-leaf004:eth2_1"]
    - endpoints: ["gpu003:nic8p2", "p2-leaf004:eth2_5"]
    - endpoints: ["gpu004:nic5p2", "p2-leaf004:eth3_1"]
    - endpoints: ["gpu004:nic6p2", "p2-leaf004:eth3_5"]
    - endpoints: ["gpu004:nic7p2", "p2-leaf004:eth4_1"]
    - endpoints: ["gpu004:nic8p2", "p2-leaf004:eth4_5"]
    - endpoints: ["p1-leaf001:eth5_1", "p1-spine001:eth1_1"]
    - endpoints: ["p1-leaf001:eth5_5", "p1-spine002:eth1_1"]
    - endpoints: ["p1-leaf001:eth6_1", "p1-spine001:eth33_1"]
    - endpoints: ["p1-leaf001:eth6_5", "p1-spine002:eth33_1"]
    - endpoints: ["p1-leaf002:eth5_1", "p1-spine001:eth1_5"]
    - endpoints: ["p1-leaf002:eth5_5", "p1-spine002:eth1_5"]
    - endpoints: ["p1-leaf002:eth6_1", "p1-spine001:eth33_5"]
    - endpoints: ["p1-leaf002:eth6_5", "p1-spine002:eth33_5"]
    - endpoints: ["p1-leaf003:eth5_1", "p1-spine001:eth2_1"]
    - endpoints: ["p1-leaf003:eth5_5", "p1-spine002:eth2_1"]
    - endpoints: ["p1-leaf003:eth6_1", "p1-spine001:eth34_1"]
    - endpoints: ["p1-leaf003:eth6_5", "p1-spine002:eth34_1"]
    - endpoints: ["p1-leaf004:eth5_1", "p1-spine001:eth2_5"]
    - endpoints: ["p1-leaf004:eth5_5", "p1-spine002:eth2_5"]
    - endpoints: ["p1-leaf004:eth6_1", "p1-spine001:eth34_5"]
    - endpoints: ["p1-leaf004:eth6_5", "p1-spine002:eth34_5"]
    - endpoints: ["p2-leaf001:eth5_1", "p2-spine001:eth1_1"]
    - endpoints: ["p2-leaf001:eth5_5", "p2-spine002:eth1_1"]
    - endpoints: ["p2-leaf001:eth6_1", "p2-spine001:eth33_1"]
    - endpoints: ["p2-leaf001:eth6_5", "p2-spine002:eth33_1"]
    - endpoints: ["p2-leaf002:eth5_1", "p2-spine001:eth1_5"]
    - endpoints: ["p2-leaf002:eth5_5", "p2-spine002:eth1_5"]
    - endpoints: ["p2-leaf002:eth6_1", "p2-spine001:eth33_5"]
    - endpoints: ["p2-leaf002:eth6_5", "p2-spine002:eth33_5"]
    - endpoints: ["p2-leaf003:eth5_1", "p2-spine001:eth2_1"]
    - endpoints: ["p2-leaf003:eth5_5", "p2-spine002:eth2_1"]
    - endpoints: ["p2-leaf003:eth6_1", "p2-spine001:eth34_1"]
    - endpoints: ["p2-leaf003:eth6_5", "p2-spine002:eth34_1"]
    - endpoints: ["p2-leaf004:eth5_1", "p2-spine001:eth2_5"]
    - endpoints: ["p2-leaf004:eth5_5", "p2-spine002:eth2_5"]
    - endpoints: ["p2-leaf004:eth6_1", "p2-spine001:eth34_5"]
    - endpoints: ["p2-leaf004:eth6_5", "p2-spine002:eth34_5"]
