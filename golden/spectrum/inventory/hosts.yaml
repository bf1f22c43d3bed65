"leaf001":
  hostname: "leaf001"
  platform: "linux"
  groups: ["leaf", "backend", "cumulus"]
  data:
    model: "sn5600"
    plane: 1
    loopback: "10.32.0.1"
    asn: 4200000002
"leaf002":
  hostname: "leaf002"
  platform: "linux"
  groups: ["leaf", "backend", "cumulus"]
  data:
    model: "sn5600"
    plane: 1
    loopback: "10.32.0.2"
    asn: 4200000003
"spine001":
  hostname: "spine001"
  platform: "linux"
  groups: ["spine", "backend", "cumulus"]
  data:
    model: "sn5600"
    plane: 1
    loopback: "10.32.0.65"
    asn: 4200000001
"spine002":
  hostname: "spine002"
  platform: "linux"
  groups: ["spine", "backend", "cumulus"]
  data:
    model: "sn5600"
    plane: 1
    loopback: "10.32.0.66"
    asn: 4200000001
