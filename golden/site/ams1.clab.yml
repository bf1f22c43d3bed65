# Written by railwright; the containerlab variant leaves out all lossless settings, the BGP password, the site's
# management settings, port speeds, hash seeds, `update wait-install`, other commands of the switch chip.
name: "ams1"
topology:
  nodes:
    "ams1-leaf1r1":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-leaf1r1.startup-config"
      enforce-startup-config: true
    "ams1-leaf1r2":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-leaf1r2.startup-config"
      enforce-startup-config: true
    "ams1-leaf2r1":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-leaf2r1.startup-config"
      enforce-startup-config: true
    "ams1-leaf2r2":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-leaf2r2.startup-config"
      enforce-startup-config: true
    "ams1-spine1":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-spine1.startup-config"
      enforce-startup-config: true
    "ams1-spine2":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/ams1-spine2.startup-config"
      enforce-startup-config: true
    "ams1-gpu01":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.1/31 172.16.0.0 gpu1_eth 172.16.0.3/31 172.16.0.2 gpu2_eth 172.16.0.17/31 172.16.0.16 gpu3_eth 172.16.0.19/31 172.16.0.18"
    "ams1-gpu02":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.5/31 172.16.0.4 gpu1_eth 172.16.0.7/31 172.16.0.6 gpu2_eth 172.16.0.21/31 172.16.0.20 gpu3_eth 172.16.0.23/31 172.16.0.22"
    "ams1-gpu03":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.9/31 172.16.0.8 gpu1_eth 172.16.0.11/31 172.16.0.10 gpu2_eth 172.16.0.25/31 172.16.0.24 gpu3_eth 172.16.0.27/31 172.16.0.26"
    "ams1-gpu04":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.13/31 172.16.0.12 gpu1_eth 172.16.0.15/31 172.16.0.14 gpu2_eth 172.16.0.29/31 172.16.0.28 gpu3_eth 172.16.0.31/31 172.16.0.30"
    "ams1-gpu05":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.33/31 172.16.0.32 gpu1_eth 172.16.0.35/31 172.16.0.34 gpu2_eth 172.16.0.49/31 172.16.0.48 gpu3_eth 172.16.0.51/31 172.16.0.50"
    "ams1-gpu06":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 172.16.0.0/20 gpu0_eth 172.16.0.37/31 172.16.0.36 gpu1_eth 172.16.0.39/31 172.16.0.38 gpu2_eth 172.16.0.53/31 172.16.0.52 gpu3_eth 172.16.0.55/31 172.16.0.54"
  links:
    - endpoints: ["ams1-gpu01:gpu0_eth", "ams1-leaf1r1:eth64_5"]
    - endpoints: ["ams1-gpu01:gpu1_eth", "ams1-leaf1r1:eth1_5"]
    - endpoints: ["ams1-gpu02:gpu0_eth", "ams1-leaf1r1:eth2_1"]
    - endpoints: ["ams1-gpu02:gpu1_eth", "ams1-leaf1r1:eth2_5"]
    - endpoints: ["ams1-gpu03:gpu0_eth", "ams1-leaf1r1:eth3_1"]
    - endpoints: ["ams1-gpu03:gpu1_eth", "ams1-leaf1r1:eth3_5"]
    - endpoints: ["ams1-gpu04:gpu0_eth", "ams1-leaf1r1:eth4_1"]
    - endpoints: ["ams1-gpu04:gpu1_eth", "ams1-leaf1r1:eth4_5"]
    - endpoints: ["ams1-gpu01:gpu2_eth", "ams1-leaf1r2:eth1_1"]
    - endpoints: ["ams1-gpu01:gpu3_eth", "ams1-leaf1r2:eth1_5"]
    - endpoints: ["ams1-gpu02:gpu2_eth", "ams1-leaf1r2:eth2_1"]
    - endpoints: ["ams1-gpu02:gpu3_eth", "ams1-leaf1r2:eth2_5"]
    - endpoints: ["ams1-gpu03:gpu2_eth", "ams1-leaf1r2:eth3_1"]
    - endpoints: ["ams1-gpu03:gpu3_eth", "ams1-leaf1r2:eth3_5"]
    - endpoints: ["ams1-gpu04:gpu2_eth", "ams1-leaf1r2:eth4_1"]
    - endpoints: ["ams1-gpu04:gpu3_eth", "ams1-leaf1r2:eth4_5"]
    - endpoints: ["ams1-gpu05:gpu0_eth", "ams1-leaf2r1:eth1_1"]
    - endpoints: ["ams1-gpu05:gpu1_eth", "ams1-leaf2r1:eth1_5"]
    - endpoints: ["ams1-gpu06:gpu0_eth", "ams1-leaf2r1:eth2_1"]
    - endpoints: ["ams1-gpu06:gpu1_eth", "ams1-leaf2r1:eth2_5"]
    - endpoints: ["ams1-gpu05:gpu2_eth", "ams1-leaf2r2:eth1_1"]
    - endpoints: ["ams1-gpu05:gpu3_eth", "ams1-leaf2r2:eth1_5"]
    - endpoints: ["ams1-gpu06:gpu2_eth", "ams1-leaf2r2:eth2_1"]
    - endpoints: ["ams1-gpu06:gpu3_eth", "ams1-leaf2r2:eth2_5"]
    - endpoints: ["ams1-leaf1r1:eth5_1", "ams1-spine1:eth1_1"]
    - endpoints: ["ams1-leaf1r1:eth6_1", "ams1-spine2:eth1_1"]
    - endpoints: ["ams1-leaf1r1:eth7_1", "ams1-spine1:eth33_1"]
    - endpoints: ["ams1-leaf1r1:eth8_1", "ams1-spine2:eth33_1"]
    - endpoints: ["ams1-leaf1r2:eth5_1", "ams1-spine1:eth2_1"]
    - endpoints: ["ams1-leaf1r2:eth6_1", "ams1-spine2:eth2_1"]
    - endpoints: ["ams1-leaf1r2:eth7_1", "ams1-spine1:eth34_1"]
    - endpoints: ["ams1-leaf1r2:eth8_1", "ams1-spine2:eth34_1"]
    - endpoints: ["ams1-leaf2r1:eth5_1", "ams1-spine1:eth3_1"]
    - endpoints: ["ams1-leaf2r1:eth6_1", "ams1-spine2:eth3_1"]
    - endpoints: ["ams1-leaf2r1:eth7_1", "ams1-spine1:eth35_1"]
    - endpoints: ["ams1-leaf2r1:eth8_1", "ams1-spine2:eth35_1"]
    - endpoints: ["ams1-leaf2r2:eth5_1", "ams1-spine1:eth4_1"]
    - endpoints: ["ams1-leaf2r2:eth6_1", "ams1-spine2:eth4_1"]
    - endpoints: ["ams1-leaf2r2:eth7_1", "ams1-spine1:eth36_1"]
    - endpoints: ["ams1-leaf2r2:eth8_1", "ams1-spine2:eth36_1"]
