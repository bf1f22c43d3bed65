# device: leaf002 (sn5600)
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
            '10.32.0.2/32': {}
      swp1:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp1s0:
        type: swp
        description: 'gpu003:nic1'
        link:
          mtu: 9000
          speed: 400G
          state:
            up: {}
        vrf: 'research'
        ipv4:
          address:
            '10.0.0.8/31': {}
        qos:
          pfc-watchdog:
            state: enable
      swp1s1:
        type: swp
        description: 'gpu003:nic2'
        link:
          mtu: 9000
          speed: 400G
          state:
            up: {}
        vrf: 'research'
        ipv4:
          address:
            '10.0.0.10/31': {}
        qos:
          pfc-watchdog:
            state: enable
      swp2:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp2s0:
        type: swp
        description: 'gpu004:nic1'
        link:
          mtu: 9000
          speed: 400G
          state:
            up: {}
        vrf: 'inference'
        ipv4:
          address:
            '10.0.0.12/31': {}
        qos:
          pfc-watchdog:
            state: enable
      swp2s1:
        type: swp
        description: 'gpu004:nic2'
        link:
          mtu: 9000
          speed: 400G
          state:
            up: {}
        vrf: 'inference'
        ipv4:
          address:
            '10.0.0.14/31': {}
        qos:
          pfc-watchdog:
            state: enable
      swp3:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp3s0:
        type: swp
        description: 'spine001:swp1s1'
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
      swp3s1:
        type: swp
        description: 'spine002:swp1s1'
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
      swp4:
        type: swp
        link:
          breakout:
            2x:
              lanes-per-port: '4'
      swp4s0:
        type: swp
        description: 'spine001:swp33s1'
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
      swp4s1:
        type: swp
        description: 'spine002:swp33s1'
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
    nve:
      vxlan:
        state: enabled
        source:
          address: '10.32.0.2'
        encapsulation:
          dscp:
            action: copy
        decapsulation:
          dscp:
            action: preserve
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
        autonomous-system: 4200000003
        router-id: '10.32.0.2'
      policy:
        as-path-list:
          OWN-EVPN:
            rule:
              '10':
                action: permit
                aspath-exp: '^$'
        prefix-list:
          OWN-IPV4:
            type: ipv4
            rule:
              '10':
                action: permit
                match:
                  '10.32.0.2/32': {}
        route-map:
          OWN-IPV4:
            rule:
              '10':
                action:
                  permit: {}
                match:
                  type: ipv4
                  ip-prefix-list: OWN-IPV4
          OWN-EVPN:
            rule:
              '10':
                action:
                  permit: {}
                match:
                  as-path-list: OWN-EVPN
    system:
      hostname: 'leaf002'
      forwarding:
        hash-seed: 1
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
                  '10.32.0.2/32': {}
              l2vpn-evpn:
                state: enabled
            peer-group:
              EVPN-SPINES:
                multihop-ttl: 3
                update-source: lo
                address-family:
                  ipv4-unicast:
                    state: disabled
                  l2vpn-evpn:
                    state: enabled
                    policy:
                      outbound:
                        route-map: OWN-EVPN
              SPINES:
                bfd:
                  profile: fabric
                capabilities:
                  extended-nexthop: enabled
                address-family:
                  ipv4-unicast:
                    state: enabled
                    policy:
                      outbound:
                        route-map: OWN-IPV4
            neighbor:
              'swp3s0':
                type: unnumbered
                peer-group: SPINES
                remote-as: 4200000001
                description: 'spine001:swp1s1'
              'swp3s1':
                type: unnumbered
                peer-group: SPINES
                remote-as: 4200000001
                description: 'spine002:swp1s1'
              'swp4s0':
                type: unnumbered
                peer-group: SPINES
                remote-as: 4200000001
                description: 'spine001:swp33s1'
              'swp4s1':
                type: unnumbered
                peer-group: SPINES
                remote-as: 4200000001
                description: 'spine002:swp33s1'
              '10.32.0.65':
                type: numbered
                peer-group: EVPN-SPINES
                remote-as: 4200000001
                description: 'spine001'
              '10.32.0.66':
                type: numbered
                peer-group: EVPN-SPINES
                remote-as: 4200000001
                description: 'spine002'
      'research':
        table: auto
        evpn:
          state: enabled
          vni:
            '10001': {}
        router:
          static:
            '10.0.0.8/29':
              address-family: ipv4-unicast
              via:
                blackhole:
                  type: blackhole
          bgp:
            state: enabled
            autonomous-system: 4200000003
            router-id: '10.32.0.2'
            rd: '10.32.0.2:10001'
            route-import:
              from-evpn:
                route-target:
                  '65000:10001': {}
            route-export:
              to-evpn:
                route-target:
                  '65000:10001': {}
            address-family:
              ipv4-unicast:
                state: enabled
                network:
                  '10.0.0.8/29': {}
                route-export:
                  to-evpn:
                    state: enabled
              l2vpn-evpn:
                state: enabled
      'inference':
        table: auto
        evpn:
          state: enabled
          vni:
            '10002': {}
        router:
          static:
            '10.0.0.8/29':
              address-family: ipv4-unicast
              via:
                blackhole:
                  type: blackhole
          bgp:
            state: enabled
            autonomous-system: 4200000003
            router-id: '10.32.0.2'
            rd: '10.32.0.2:10002'
            route-import:
              from-evpn:
                route-target:
                  '65000:10002': {}
            route-export:
              to-evpn:
                route-target:
                  '65000:10002': {}
            address-family:
              ipv4-unicast:
                state: enabled
                network:
                  '10.0.0.8/29': {}
                route-export:
                  to-evpn:
                    state: enabled
              l2vpn-evpn:
                state: enabled
