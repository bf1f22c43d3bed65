# Written by railwright; the containerlab variant leaves out all lossless settings, the site's management settings, ECMP
# limits of 64 or more.
name: "pods"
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
    "spine003":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/spine003.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/spine003.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/spine003.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "spine004":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/spine004.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/spine004.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/spine004.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "core001":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/core001.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/core001.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/core001.daemons:/railwright/config/daemons:ro"
        - "containerlab/programs/frr:/railwright/programs:ro"
      cmd: "sh /railwright/programs/boot.sh"
      exec:
        - "sh /railwright/programs/boot.sh wait"
    "core002":
      kind: "linux"
      image: "${FRR_IMAGE:=frr:10}"
      binds:
        - "containerlab/nodes/core002.frr.conf:/railwright/config/frr.conf:ro"
        - "containerlab/nodes/core002.interfaces:/railwright/config/interfaces:ro"
        - "containerlab/nodes/core002.daemons:/railwright/config/daemons:ro"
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
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700::1/127 fd52:5700::"
    "gpu002":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700::3/127 fd52:5700::2"
    "gpu003":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:1::1/127 fd52:5700:0:1::"
    "gpu004":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:1::3/127 fd52:5700:0:1::2"
    "gpu005":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:2::1/127 fd52:5700:0:2::"
    "gpu006":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:2::3/127 fd52:5700:0:2::2"
    "gpu007":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:3::1/127 fd52:5700:0:3::"
    "gpu008":
      kind: "linux"
      image: "${SERVER_IMAGE:=alpine:3}"
      binds:
        - "containerlab/programs/server.sh:/railwright/server.sh:ro"
      exec:
        - "sh /railwright/server.sh 9000 fd52:5700::/48 nic1 fd52:5700:0:3::3/127 fd52:5700:0:3::2"
  links:
    - endpoints: ["gpu001:nic1", "leaf001:swp1"]
    - endpoints: ["gpu002:nic1", "leaf001:swp2"]
    - endpoints: ["gpu003:nic1", "leaf002:swp1"]
    - endpoints: ["gpu004:nic1", "leaf002:swp2"]
    - endpoints: ["gpu005:nic1", "leaf003:swp1"]
    - endpoints: ["gpu006:nic1", "leaf003:swp2"]
    - endpoints: ["gpu007:nic1", "leaf004:swp1"]
    - endpoints: ["gpu008:nic1", "leaf004:swp2"]
    - endpoints: ["leaf001:swp3", "spine001:swp1"]
    - endpoints: ["leaf001:swp4", "spine002:swp1"]
    - endpoints: ["leaf002:swp3", "spine001:swp2"]
    - endpoints: ["leaf002:swp4", "spine002:swp2"]
    - endpoints: ["leaf003:swp3", "spine003:swp1"]
    - endpoints: ["leaf003:swp4", "spine004:swp1"]
    - endpoints: ["leaf004:swp3", "spine003:swp2"]
    - endpoints: ["leaf004:swp4", "spine004:swp2"]
    - endpoints: ["spine001:swp3", "core001:swp1"]
    - endpoints: ["spine002:swp3", "core002:swp1"]
    - endpoints: ["spine003:swp3", "core001:swp2"]
    - endpoints: ["spine004:swp3", "core002:swp2"]
