# Two tenants on SONiC. Every port is in config_db.json, so the example uses the smallest switch.
name: sonic
gpus: 4
server: {gpus: 1, nics: 1, nic_speed: 400G}
backend:
  switch: sn4700
  platform: sonic
  topology: top-of-rack
  servers_per_leaf: 2
  addressing: unnumbered
  lossless: {cable_length: 30m}
tenants:
  - {name: red, servers: "1,3"}
  - {name: blue, servers: "2,4"}
management:
  pool: 192.0.2.0/24
  gateway: 192.0.2.1
  vrf: mgmt
  dns: [198.51.100.53]
  ntp: [198.51.100.123]
  syslog: [198.51.100.14]
  users:
    # An example key, whose private half was not kept. Use your own.
    - {name: netops, ssh_keys: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAdYjj7itpZ/tNEx7hBVLQD/w1A7VX25SQcvmi95BeAb}
extra_config:
  spine: |
    {"CRM": {"Config": {"polling_interval": "60"}}}
