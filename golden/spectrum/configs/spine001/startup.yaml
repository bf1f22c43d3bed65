# device: spine001 (sn5600)
# For Cumulus Linux 5.15 and later. Load it with `nv config patch`: a replace deletes the accounts that it lacks.
- set:
    evpn:
      state: enabled
    interface:
      eth0:
        type: eth
        vrf: mgmt
        ipv4:
          dhcp-client:
            state: enabled
      lo:
        type: loopback
        ipv4:
          address:
            '10.32.0.65/32': {}
      swp1:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp1s0:
        type: swp
        description: 'leaf001:swp3s0'
        link:
          mtu: 9214
          speed: 400G
          state:
            up: {}
        qos:
          pfc-watchdog:
            state: enable
        router:
          adaptive-routing:
            state: enabled
      swp1s1:
        type: swp
        description: 'leaf002:swp3s0'
        link:
          mtu: 9214
          speed: 400G
          state:
            up: {}
        qos:
          pfc-watchdog:
            state: enable
        router:
          adaptive-routing:
            state: enabled
      swp33:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp33s0:
        type: swp
        description: 'leaf001:swp4s0'
        link:
          mtu: 9214
          speed: 400G
          state:
            up: {}
        qos:
          pfc-watchdog:
            state: enable
        router:
          adaptive-routing:
            state: enabled
      swp33s1:
        type: swp
        description: 'leaf002:swp4s0'
        link:
          mtu: 9214
          speed: 400G
          state:
            up: {}
        qos:
          pfc-watchdog:
            state: enable
        router:
          adaptive-routing:
            state: enabled
    qos:
      roce:
        state: enabled
        mode: lossless
      mapping:
        default-global:
          trust: both
          dscp:
            '26':
              switch-priority: 3
            '48':
              switch-priority: 6
      pfc:
        default-global:
          switch-priority:
            '3': {}
          cable-length: 100
      pfc-watchdog:
        polling-interval: 200
        robustness: 1
      congestion-control:
        default-global:
          traffic-class:
            '3':
              ecn: enable
              min-threshold: 150000
              max-threshold: 1500000
              probability: 100
      egress-scheduler:
        default-global:
          traffic-class:
            '0':
              mode: dwrr
              bw-percent: 5
            '3':
              mode: dwrr
              bw-percent: 95
            '6':
              mode: strict
      traffic-pool:
        default-lossy:
          memory-percent: 10
        roce-lossless:
          memory-percent: 90
    router:
      adaptive-routing:
        state: enabled
      bfd:
        state: enabled
        profile:
          fabric:
            detect-multiplier: 3
            min-rx-interval: 300
            min-tx-interval: 300
      bgp:
        state: enabled
        autonomous-system: 4200000001
        router-id: '10.32.0.65'
    system:
      hostname: 'spine001'
      forwarding:
        hash-seed: 2
    vrf:
      default:
        router:
          bgp:
            state: enabled
            path-selection:
              multipath:
                aspath-ignore: enabled
            address-family:
              ipv4-unicast:
                state: enabled
                multipaths:
                  ebgp: 4
                network:
                  '10.32.0.65/32': {}
              l2vpn-evpn:
                state: enabled
            peer-group:
              EVPN-LEAVES:
                multihop-ttl: 3
                update-source: lo
                address-family:
                  ipv4-unicast:
                    state: disabled
                  l2vpn-evpn:
                    state: enabled
              LEAVES:
                bfd:
                  profile: fabric
                capabilities:
                  extended-nexthop: enabled
                address-family:
                  ipv4-unicast:
                    state: enabled
            neighbor:
              'swp1s0':
                type: unnumbered
                peer-group: LEAVES
                remote-as: 4200000002
                description: 'leaf001:swp3s0'
              'swp1s1':
                type: unnumbered
                peer-group: LEAVES
                remote-as: 4200000003
                description: 'leaf002:swp3s0'
              'swp33s0':
                type: unnumbered
                peer-group: LEAVES
                remote-as: 4200000002
                description: 'leaf001:swp4s0'
              'swp33s1':
                type: unnumbered
                peer-group: LEAVES
                remote-as: 4200000003
                description: 'leaf002:swp4s0'
              '10.32.0.1':
                type: numbered
                peer-group: EVPN-LEAVES
                remote-as: 4200000002
                description: 'leaf001'
              '10.32.0.2':
                type: numbered
                peer-group: EVPN-LEAVES
                remote-as: 4200000003
                description: 'leaf002'
