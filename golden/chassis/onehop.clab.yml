# Written by railwright; the containerlab variant leaves out all lossless settings, the site's management settings, port
# speeds, hash seeds, `update wait-install`, other commands of the switch chip.
name: "onehop"
topology:
  nodes:
    "leaf001":
      kind: "arista_ceos"
      image: "${CEOS_IMAGE:=ceos:latest}"
      startup-config: "containerlab/nodes/leaf001.startup-config"
      enforce-startup-config: true
    "gpu001":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.1/31 10.0.0.0 nic2 10.0.0.3/31 10.0.0.2 nic3 10.0.0.5/31 10.0.0.4 nic4 10.0.0.7/31 10.0.0.6 nic5 10.0.0.9/31 10.0.0.8 nic6 10.0.0.11/31 10.0.0.10 nic7 10.0.0.13/31 10.0.0.12 nic8 10.0.0.15/31 10.0.0.14"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.17/31 10.0.0.16 nic2 10.0.0.19/31 10.0.0.18 nic3 10.0.0.21/31 10.0.0.20 nic4 10.0.0.23/31 10.0.0.22 nic5 10.0.0.25/31 10.0.0.24 nic6 10.0.0.27/31 10.0.0.26 nic7 10.0.0.29/31 10.0.0.28 nic8 10.0.0.31/31 10.0.0.30"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.33/31 10.0.0.32 nic2 10.0.0.35/31 10.0.0.34 nic3 10.0.0.37/31 10.0.0.36 nic4 10.0.0.39/31 10.0.0.38 nic5 10.0.0.41/31 10.0.0.40 nic6 10.0.0.43/31 10.0.0.42 nic7 10.0.0.45/31 10.0.0.44 nic8 10.0.0.47/31 10.0.0.46"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.49/31 10.0.0.48 nic2 10.0.0.51/31 10.0.0.50 nic3 10.0.0.53/31 10.0.0.52 nic4 10.0.0.55/31 10.0.0.54 nic5 10.0.0.57/31 10.0.0.56 nic6 10.0.0.59/31 10.0.0.58 nic7 10.0.0.61/31 10.0.0.60 nic8 10.0.0.63/31 10.0.0.62"
    "gpu005":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 10.0.0.0/12 nic1 10.0.0.65/31 10.0.0.64 nic2 10.0.0.67/31 10.0.0.66 nic3 10.0.0.69/31 10.0.0.68 nic4 10.0.0.71/31 10.0.0.70 nic5 10.0.0.73/31 10.0.0.72 nic6 10.0.0.75/31 10.0.0.74 nic7 10.0.0.77/31 10.0.0.76 nic8 10.0.0.79/31 10.0.0.78"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:eth3_1_1"]
    - endpoints: ["gpu001:nic2", "leaf001:eth3_2_1"]
    - endpoints: ["gpu001:nic3", "leaf001:eth3_3_1"]
    - endpoints: ["gpu001:nic4", "leaf001:eth3_4_1"]
    - endpoints: ["gpu001:nic5", "leaf001:eth3_5_1"]
    - endpoints: ["gpu001:nic6", "leaf001:eth3_6_1"]
    - endpoints: ["gpu001:nic7", "leaf001:eth3_7_1"]
    - endpoints: ["gpu001:nic8", "leaf001:eth3_8_1"]
    - endpoints: ["gpu002:nic1", "leaf001:eth3_9_1"]
    - endpoints: ["gpu002:nic2", "leaf001:eth3_10_1"]
    - endpoints: ["gpu002:nic3", "leaf001:eth3_11_1"]
    - endpoints: ["gpu002:nic4", "leaf001:eth3_12_1"]
    - endpoints: ["gpu002:nic5", "leaf001:eth3_13_1"]
    - endpoints: ["gpu002:nic6", "leaf001:eth3_14_1"]
    - endpoints: ["gpu002:nic7", "leaf001:eth3_15_1"]
    - endpoints: ["gpu002:nic8", "leaf001:eth3_16_1"]
    - endpoints: ["gpu003:nic1", "leaf001:eth3_17_1"]
    - endpoints: ["gpu003:nic2", "leaf001:eth3_18_1"]
    - endpoints: ["gpu003:nic3", "leaf001:eth3_19_1"]
    - endpoints: ["gpu003:nic4", "leaf001:eth3_20_1"]
    - endpoints: ["gpu003:nic5", "leaf001:eth3_21_1"]
    - endpoints: ["gpu003:nic6", "leaf001:eth3_22_1"]
    - endpoints: ["gpu003:nic7", "leaf001:eth3_23_1"]
    - endpoints: ["gpu003:nic8", "leaf001:eth3_24_1"]
    - endpoints: ["gpu004:nic1", "leaf001:eth3_25_1"]
    - endpoints: ["gpu004:nic2", "leaf001:eth3_26_1"]
    - endpoints: ["gpu004:nic3", "leaf001:eth3_27_1"]
    - endpoints: ["gpu004:nic4", "leaf001:eth3_28_1"]
    - endpoints: ["gpu004:nic5", "leaf001:eth3_29_1"]
    - endpoints: ["gpu004:nic6", "leaf001:eth3_30_1"]
    - endpoints: ["gpu004:nic7", "leaf001:eth3_31_1"]
    - endpoints: ["gpu004:nic8", "leaf001:eth3_32_1"]
    - endpoints: ["gpu005:nic1", "leaf001:eth3_33_1"]
    - endpoints: ["gpu005:nic2", "leaf001:eth3_34_1"]
    - endpoints: ["gpu005:nic3", "leaf001:eth3_35_1"]
    - endpoints: ["gpu005:nic4", "leaf001:eth3_36_1"]
    - endpoints: ["gpu005:nic5", "leaf001:eth4_1_1"]
    - endpoints: ["gpu005:nic6", "leaf001:eth4_2_1"]
    - endpoints: ["gpu005:nic7", "leaf001:eth4_3_1"]
    - endpoints: ["gpu005:nic8", "leaf001:eth4_4_1"]
