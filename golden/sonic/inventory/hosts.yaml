"leaf001":
  hostname: "192.0.2.2"
  platform: "linux"
  groups: ["leaf", "backend", "sonic"]
  data:
    model: "sn4700"
    plane: 1
    loopback: "10.32.0.1"
    asn: 4200000002
"leaf002":
  hostname: "192.0.2.3"
  platform: "linux"
  groups: ["leaf", "backend", "sonic"]
  data:
    model: "sn4700"
    plane: 1
    loopback: "10.32.0.2"
    asn: 4200000003
"spine001":
  hostname: "192.0.2.18"
  platform: "linux"
  groups: ["spine", "backend", "sonic"]
  data:
    model: "sn4700"
    plane: 1
    loopback: "10.32.0.17"
    asn: 4200000001
"spine002":
  hostname: "192.0.2.19"
  platform: "linux"
  groups: ["spine", "backend", "sonic"]
  data:
    model: "sn4700"
    plane: 1
    loopback: "10.32.0.18"
    asn: 4200000001
