"""The commands that take FRR from one config to another, where a wrong one would drop a session."""

import pytest

from railwright.platforms.sonic.onswitch.routing import lines_of, removals, script

RUNNING = """no fpm use-next-hop-groups
vrf Vrf-red
 vni 7
exit-vrf
router bgp 1
 no bgp default ipv4-unicast
 neighbor UP peer-group
 neighbor 10.0.0.1 remote-as 2
 neighbor 10.0.0.1 peer-group UP
 neighbor 10.0.0.1 description a b
 address-family ipv4 unicast
  neighbor 10.0.0.1 allowas-in
  maximum-paths 8
 exit-address-family
exit
router bgp 1 vrf Vrf-red
 bgp router-id 10.1.1.1
exit
"""


@pytest.mark.parametrize(
    ("gone", "commands"),
    [
        ("fpm", ""),
        ("description", "router bgp 1|no neighbor 10.0.0.1 description|exit"),
        ("10.0.0.1", "router bgp 1|no neighbor 10.0.0.1|exit"),
        ("no bgp", "router bgp 1|bgp default ipv4-unicast|exit"),
        ("maximum", "router bgp 1|address-family ipv4 unicast|no maximum-paths 8|exit-address-family|exit"),
        ("vni", "vrf Vrf-red|no vni 7|exit-vrf"),
    ],
)
def test_only_what_is_gone_is_taken_away(gone, commands):
    wanted = "\n".join(line for line in RUNNING.split("\n") if gone not in line)
    assert "|".join(script(removals(lines_of(RUNNING), lines_of(wanted)), set()).splitlines()) == commands


def test_a_new_value_takes_nothing_away_and_a_new_as_takes_the_vrfs_first():
    changed = RUNNING.replace("remote-as 2", "remote-as 3").replace("paths 8", "paths 16").replace("a b", "c")
    assert removals(lines_of(RUNNING), lines_of(changed)) == []
    renumbered = lines_of(RUNNING.replace("router bgp 1", "router bgp 9"))
    assert removals(lines_of(RUNNING), renumbered) == [("no router bgp 1 vrf Vrf-red",), ("no router bgp 1",)]
