"""Reading a stand-in switch, and changing it under its commit timer."""

import pytest

from railwright.model.access import DeviceError, UnreachableError
from tests.eos_stand_in.fabric import FILE, small
from tests.eos_stand_in.support import PUSH, candidate, drift, wait_until
from tests.support.intents import intent

BANNER = (
    "banner motd\n  Grüße ✓ \x1b[1mbold\x1b[0m?\n\n!\n% Invalid input at line 2\nend\nleaf001#\nlocalhost#\n"
    "hostname other\n   shutdown\nEOF"
)


@pytest.fixture
def new(fabric, leaf):
    return {FILE: candidate(fabric, leaf.text())}


def traces(switch):
    """All that a push leaves beside the running config."""
    pending = [name for name, session in switch.sessions.items() if session.state == "pending"]
    return [*pending, *filter(None, [switch.timer]), *(name for name in switch.flash if name != "startup-config")]


def test_a_confirmed_trial_is_saved_and_can_be_undone(fabric, leaf, connect, new):
    old, connection = leaf.text(), connect(fabric)
    before = connection.read()
    assert (before.hostname, before.saved, before.trial, before.backups) == (None, {}, None, ())
    connection.start_trial(PUSH, new, 3725)
    assert "commit timer 01:02:05" in leaf.commands

    connection = connect(fabric)
    during = connection.read()
    assert (during.hostname, during.trial.name, during.backups) == ("leaf001", PUSH, ())
    assert (drift(fabric, during.files[FILE]), during.saved[FILE].endswith(old)) == ([], True)
    connection.confirm(PUSH, keep_backup=True)
    after = connection.read()
    assert (after.files, after.saved, after.trial, after.backups) == (during.files, {}, None, (PUSH,))

    connection.start_trial("undo", connection.backup(PUSH), 60)
    connection.confirm("undo", keep_backup=False)
    leaf.reboot()
    assert (leaf.text(), traces(leaf)) == (old, [f"railwright-{PUSH}.cfg"])


def test_an_unconfirmed_trial_ends_by_itself(fabric, leaf, connect, new):
    old, connection = leaf.text(), connect(fabric)
    connection.start_trial(PUSH, new, 1)
    wait_until(lambda: leaf.timer is None)
    with pytest.raises(DeviceError, match="the trial is over"):
        connection.confirm(PUSH, keep_backup=True)
    connection.abort(PUSH)
    assert (leaf.commits, leaf.text(), traces(leaf)) == (1, old, [])


def test_a_timer_that_fires_just_before_the_confirmation_is_noticed(fabric, leaf, connect, new):
    connection = connect(fabric)
    connection.start_trial(PUSH, new, 60)
    leaf.faults.timer_fires_at = "commit$"
    with pytest.raises(DeviceError, match="changed while it was being confirmed"):
        connection.confirm(PUSH, keep_backup=True)
    assert ("write memory" in leaf.commands, connection.read().backups) == (False, ())


def test_abort_goes_back_at_once_and_the_name_can_be_used_again(fabric, leaf, connect, new):
    old, connection = leaf.text(), connect(fabric)
    connection.start_trial(PUSH, new, 60)
    connection.abort(PUSH)
    assert (leaf.text(), traces(leaf)) == (old, [])
    for _ in range(2):
        connection.start_trial(PUSH, new, 60)
        connection.confirm(PUSH, keep_backup=False)
    connection.abort(PUSH)
    assert (leaf.hostname, traces(leaf)) == ("leaf001", [])


def test_a_reboot_goes_back_too(fabric, leaf, connect, new):
    old = leaf.text()
    connect(fabric).start_trial(PUSH, new, 60)
    leaf.reboot()
    assert (leaf.text(), connect(fabric).read().backups) == (old, ())


@pytest.mark.parametrize("release", [(4, 31), (4, 34)])
def test_the_timed_session_of_someone_else_is_seen_and_left_alone(fabric, leaf, connect, new, release):
    leaf.release = release
    leaf.commit("change-7", 300)
    connection = connect(fabric)
    assert connection.read().trial == ("change-7", pytest.approx(290, abs=11))
    with pytest.raises(DeviceError, match="commit timer of session change-7 is running"):
        connection.start_trial(PUSH, new, 60)
    with pytest.raises(DeviceError, match="the trial is over"):
        connection.confirm("change-7", keep_backup=False)
    connection.abort("change-7")
    assert (leaf.timer.session, leaf.commits) == ("change-7", 1)


@pytest.mark.parametrize(
    ("line", "named"),
    [("mtu 9214", "`mtu 9214` (Invalid input), and 3 more"), ("snmp-server", "`snmp-server community ********`")],
)
def test_a_rejected_line_is_named_and_nothing_changes(fabric, leaf, connect, line, named):
    leaf.configure("snmp-server community marker-community")
    old, connection, new = leaf.text(), connect(fabric), {FILE: candidate(fabric, leaf.text())}
    leaf.faults.rejects = line
    with pytest.raises(DeviceError) as caught:
        connection.start_trial(PUSH, new, 60)
    assert (named in str(caught.value), "marker" in str(caught.value)) == (True, False), caught.value
    assert (caught.type, leaf.commits, leaf.text(), traces(leaf)) == (DeviceError, 0, old, [])
    leaf.faults.rejects = None
    connection.start_trial(PUSH, new, 60)
    assert leaf.hostname == "leaf001"


@pytest.mark.parametrize("command", ["copy running", "rollback clean-config", "copy terminal", "commit timer"])
def test_a_refused_step_changes_nothing(fabric, leaf, connect, new, command):
    leaf.faults.refuses = command
    with pytest.raises(DeviceError, match=f"`{command}.*Authorization denied"):
        connect(fabric).start_trial(PUSH, new, 60)
    assert (leaf.commits, traces(leaf)) == (0, [])


def test_a_failed_save_is_an_error_and_keeps_the_backup(fabric, leaf, connect, new):
    connection = connect(fabric)
    connection.start_trial(PUSH, new, 60)
    leaf.faults.refuses = "write memory"
    with pytest.raises(DeviceError, match="`write memory` failed"):
        connection.confirm(PUSH, keep_backup=True)
    after = connection.read()
    assert (after.backups, list(after.saved)) == ((PUSH,), [FILE])


def test_what_killed_pushes_left_is_cleared_and_other_sessions_are_not(fabric, leaf, connect, new):
    leaf.faults.dies_after = "copy terminal"
    with pytest.raises(UnreachableError):
        connect(fabric).start_trial("killed", new, 60)
    wait_until(lambda: leaf.sessions["railwright-killed"].terminals == 0)
    leaf.faults.dead, leaf.faults.dies_after = False, None
    for name in ("railwright-a", "railwright-b", "railwright-loading", "colleague"):
        leaf.enter(name)
    leaf.sessions["railwright-loading"].terminals = 1
    leaf.flash["railwright-loading.trial"] = "end\n"
    connection = connect(fabric)
    connection.start_trial(PUSH, new, 60)
    connection.confirm(PUSH, keep_backup=False)
    assert traces(leaf) == ["railwright-loading", "colleague", "railwright-loading.trial"]


def test_a_switch_that_is_cut_off_comes_back(fabric, leaf, connect, new):
    old, leaf.faults.locks_out = leaf.text(), True
    with pytest.raises(UnreachableError):
        connect(fabric).start_trial(PUSH, new, 1)
    wait_until(lambda: leaf.is_reachable)
    assert (leaf.commits, connect(fabric).read().files[FILE].endswith(old)) == (1, True)


def test_the_newest_twenty_backups_stay(fabric, leaf, connect, new):
    earlier = [f"202601{day:02}-120000-0000" for day in range(1, 23)]
    leaf.flash |= {f"railwright-{name}.cfg": "end\n" for name in reversed(earlier)} | {"EOS.swi": "image"}
    connection = connect(fabric)
    connection.start_trial(PUSH, new, 60)
    connection.confirm(PUSH, keep_backup=True)
    assert (connection.read().backups, "EOS.swi" in leaf.flash) == ((*earlier[3:], PUSH), True)
    with pytest.raises(DeviceError, match="no backup from push"):
        connection.backup(earlier[0])


@pytest.mark.parametrize("packet_bytes", [3, 32768])
def test_a_banner_survives(fabric, leaf, connect, packet_bytes):
    leaf.configure(f"{BANNER}\ninterface Ethernet65\n   spanning-tree portfast", save=True)
    leaf.packet_bytes, connection = packet_bytes, connect(fabric)
    before = connection.read()
    assert (BANNER in before.files[FILE], before.hostname, before.saved) == (True, None, {})
    connection.start_trial(PUSH, {FILE: candidate(fabric, before.files[FILE])}, 60)
    assert (BANNER in leaf.running, leaf.hostname) == (True, "leaf001")


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (PUSH, "hostname a\n", "cut short"),
        (PUSH, "banner motd\n\x04\nEOF\nend\n", "line 2 .* control character"),
        (PUSH, f"alias a {'x' * 5000}\nend\n", "line 1 .* too long"),
        ("a\nreload", "hostname a\nend\n", "only letters"),
        (PUSH, "username admin privilege 15 secret *\nend\n", "no password for `admin`"),
    ],
    ids=["cut", "control", "long", "name", "login"],
)
def test_what_could_do_harm_is_not_sent(fabric, leaf, connect, name, text, complaint):
    connection = connect(fabric)
    leaf.commands.clear()
    with pytest.raises(DeviceError, match=complaint):
        connection.start_trial(name, {FILE: text}, 60)
    assert leaf.commands == []


def test_a_long_config_takes_as_few_commands_as_a_short_one(fabric_of, connect):
    counts = {}
    for content in (small(), intent({"switch": "7060x6-64pe"}, gpus=1024)):
        fabric = fabric_of(content)
        spine, connection = fabric.switches["spine001"], connect(fabric, "spine001")
        text = candidate(fabric, spine.text(), "spine001")
        connection.start_trial(PUSH, {FILE: text}, 60)
        assert drift(fabric, spine.text(), "spine001") == []
        counts[text.count("\n") > 1400] = len(spine.commands)
    assert counts[True] == counts[False] < 20


def test_models_and_a_missing_startup_config(fabric, leaf, connect):
    connection, found = connect(fabric), []
    leaf.flash.clear()
    for leaf.model in ("DCS-7060X6-64PE-F", "DCS-7060DX5-64S", "DCS-7808-CH", "cEOSLab", "vEOS-lab"):
        found.append(connection.read().model)
    assert (found, connection.read().saved) == (["7060x6-64pe", "7060dx5-64s", None, None, None], {FILE: ""})


def test_a_config_that_may_not_be_read_is_an_error(fabric, leaf, connect):
    connection = connect(fabric)
    for leaf.faults.refuses in ("show running", "show startup"):
        with pytest.raises(DeviceError, match="Authorization denied"):
            connection.read()
