"""Is the switch that answered the one that was meant?"""

from railwright.deploy.fleet import Contact
from railwright.model.access import DeviceError
from railwright.model.driver import Snapshot
from railwright.model.problems import quoted


class WrongSwitchError(DeviceError):
    pass


def check_is_no_other(contact: Contact, snapshot: Snapshot) -> None:
    """Enough for reading: a switch with a name of nobody's is compared, and its name shows as drift."""
    answered = _short(snapshot)
    if answered != contact.name.lower() and any(answered == name.lower() for name in contact.fleet.targets):
        raise WrongSwitchError(f"the switch at its address is {snapshot.hostname}; correct the inventory")
    serial = contact.host.get("serial")
    if serial and snapshot.serial and str(serial).lower() != snapshot.serial.lower():
        raise WrongSwitchError(
            f"its serial number is {quoted(snapshot.serial)}, and the inventory has {quoted(serial)}"
        )


def check_is_the_one(contact: Contact, snapshot: Snapshot, *, adopt: bool) -> None:
    """A switch with its factory name is taken to be new."""
    check_is_no_other(contact, snapshot)
    if adopt:
        return
    if _short(snapshot) not in (None, contact.name.lower()):
        raise WrongSwitchError(
            f"the switch at its address is called {quoted(snapshot.hostname)}; if it is the right one, use --adopt"
        )
    planned, found = contact.device.model, snapshot.model
    if found and planned.platform and not (found.startswith(planned.name) or planned.name.startswith(found)):
        raise WrongSwitchError(
            f"it is a {quoted(found)}, and the intent has `{planned.name}`; if the config fits it, use --adopt"
        )


def _short(snapshot: Snapshot) -> str | None:
    return snapshot.hostname and snapshot.hostname.lower().partition(".")[0]
