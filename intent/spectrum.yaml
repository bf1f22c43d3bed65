# NVIDIA Spectrum-4 under Cumulus Linux, with adaptive routing and two tenants.
name: spectrum
gpus: 8
server: {gpus: 2, nics: 2, nic_speed: 400G, reordering: true}
backend:
  switch: sn5600
  release: 5.16                    # up to 5.14, NVUE has another syntax
  topology: top-of-rack
  servers_per_leaf: 2
  addressing: unnumbered
  load_balancing: spray
tenants:
  - {name: research, gpus: 6}
  - {name: inference, gpus: 2}
