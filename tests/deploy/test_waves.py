from dataclasses import replace
from random import Random

import pytest

from railwright.deploy.survey import Survey
from railwright.deploy.waves import plan_waves, sole_paths
from tests.deploy.fabrics import THREE_TIERS, TWO_TIERS, UP, fabric_of, without


def surveys_of(fabric, down=(), drained=(), unchanged=(), blank=()):
    up = without([link for link in fabric.links if link not in down], blank)

    def survey(name):
        far = {end.peer: other.switch for link in up for end, other in (link, link[::-1]) if end.switch == name}
        return Survey(
            target=fabric.targets[name],
            changes=() if name in unchanged else ("a change",),
            fingerprint="",
            sessions=dict.fromkeys(far, UP),
            broken=frozenset(),
            far_ends=far,
            carrying=frozenset(() if name in drained else far.values()),
            below=frozenset(link.lower.switch for link in fabric.links if link.upper.switch == name),
            loses_all_uplinks=False,
            drained=name in drained,
            serial=None,
        )

    return [survey(name) for name in fabric.targets]


def names(waves):
    return [[one.target.name for one in wave.switches] for wave in waves]


@pytest.mark.parametrize("size", [*TWO_TIERS, *THREE_TIERS], ids=str)
def test_no_wave_cuts_a_leaf_off_or_two_leaves_apart(size):
    fabric = fabric_of(*size)
    assert any("core" in name for name in fabric.targets) == (size in THREE_TIERS)
    for seed in range(12):
        random = Random(seed)
        down = {link for link in fabric.links if random.random() < seed % 4 / 10}
        drained = {name for name in fabric.targets if name not in fabric.leaves and random.random() < seed % 3 / 10}
        unchanged = {name for name in fabric.targets if random.random() < seed % 2 / 5}
        surveys, most = surveys_of(fabric, down, drained, unchanged), random.choice([2, 5, 64, 64])
        waves = plan_waves(surveys, most)

        assert sorted(name for wave in names(waves) for name in wave) == sorted(fabric.targets.keys() - unchanged)
        assert all(1 <= len(wave.switches) <= (1 if wave.canary else most) for wave in waves)
        canaries = [wave.switches[0].target.switch.role for wave in waves if wave.canary]
        assert all(wave.canary for wave in waves[: len(canaries)])
        assert sorted(canaries) == sorted({one.target.switch.role for one in surveys if one.changes})

        in_use = without([link for link in fabric.links if link not in down], drained)
        joined = fabric.joined_leaves(in_use)
        for wave in names(waves):
            if len(wave) > 1 and (uppers := set(wave) - set(fabric.leaves)):
                left = without(in_use, uppers)
                lowers = ({link.lower.switch for link in links} & set(fabric.leaves) for links in (in_use, left))
                assert next(lowers) == next(lowers), (seed, wave)
                assert fabric.joined_leaves(left) == joined, (seed, wave)


def test_a_whole_fabric_goes_by_halves():
    assert names(plan_waves(surveys_of(fabric_of(8, 32)), 64)) == [
        ["spine001"],
        ["leaf001"],
        ["spine002"],
        ["spine003", "spine004"],
        [f"leaf00{number}" for number in range(2, 9)],
    ]


@pytest.mark.parametrize("only", ["", "spine"])
def test_two_pods_with_different_spines_drained_stay_joined(only):
    fabric = fabric_of(8, 36)
    surveys = surveys_of(fabric, drained={"spine001", "spine006"})
    waves = names(plan_waves([one for one in surveys if one.target.name.startswith(only)], 64))
    assert not any({"spine003", "spine004"} <= set(wave) or {"spine007", "spine008"} <= set(wave) for wave in waves)


@pytest.mark.parametrize(
    ("state", "canaries"),
    [
        ({"drained": {"spine003"}}, [["spine003"], ["leaf001"]]),
        ({"blank": {"leaf008", "spine001"}}, [["spine002"], ["leaf001"]]),
    ],
)
def test_the_canary_is_drained_if_any_is_and_is_never_a_new_switch(state, canaries):
    assert names(plan_waves(surveys_of(fabric_of(8, 32), **state), 64))[:2] == canaries


def test_each_fabric_has_its_own_canaries():
    surveys = surveys_of(fabric_of())
    other = replace(surveys[0].target, fabric=replace(surveys[0].target.fabric, name="frontend"))
    waves = plan_waves([replace(surveys[0], target=other), *surveys[1:]], 64)
    assert names(wave for wave in waves if wave.canary) == [["spine001"], ["leaf001"], ["leaf002"]]


def test_a_blank_fabric_is_one_canary_and_one_wave():
    fabric = fabric_of()
    assert [len(wave.switches) for wave in plan_waves(surveys_of(fabric, blank=fabric.targets), 64)] == [1, 5]


def test_a_link_that_only_its_lower_end_has_drained_is_not_counted_on():
    surveys = surveys_of(fabric_of())
    assert sole_paths(surveys) == {}
    surveys = [
        replace(one, carrying=frozenset({"spine002"})) if one.target.name == "leaf003" else one for one in surveys
    ]
    assert sole_paths(surveys) == {"spine002": "leaf003"}
