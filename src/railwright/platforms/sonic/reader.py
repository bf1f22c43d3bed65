"""A SONiC switch from its config trees."""

from collections.abc import Mapping

from railwright.model.config import Tree
from railwright.model.observed import Exposure, ObservedSwitch
from railwright.platforms.frr.reader import read_frr_conf
from railwright.platforms.sonic.database import Database
from railwright.platforms.sonic.port_reader import read_ports
from railwright.platforms.sonic.qos_reader import read_qos
from railwright.platforms.sonic.tables import CONFIG_DB, FRR_CONF, USERS

_HASH_SEEDS = {"ToRRouter": 0, "LeafRouter": 10, "SpineRouter": 25}


def observe(trees: Mapping[str, Tree]) -> ObservedSwitch:
    routing = trees.get(FRR_CONF)
    database = Database(trees.get(CONFIG_DB) or Tree("", [], "closed"))
    switch = ObservedSwitch("sonic", routing.file if routing else database.file)
    switch.all_ports_known = switch.all_queues_known = bool(database["PORT"])
    metadata = database.row("DEVICE_METADATA", "localhost")
    if CONFIG_DB in trees:
        read_ports(database, switch)
        read_qos(database, switch)
        _services(database, switch)
    if routing:
        read_frr_conf(routing, switch)
    else:
        switch.name_line = metadata.place("hostname").line
    switch.name = metadata.values.get("hostname") or switch.name
    switch.model = (routing.model if routing else None) or metadata.values.get("hwsku")
    switch.hash_seed = _HASH_SEEDS.get(metadata.values.get("type", ""))
    if metadata.values:
        _check_routing_runs(database, switch)
    for words in (node.words for node in trees[USERS].nodes) if USERS in trees else ():
        if words[2:3] == ("role",):
            switch.services.admins[words[1]] = words[-1] == "admin"
        elif words[2:3] == ("ssh",):
            switch.services.ssh_keys.setdefault(words[1], []).append(" ".join(words[3:5]))
    return switch


def _services(database: Database, switch: ObservedSwitch) -> None:
    services = switch.services
    services.dns, services.ntp = list(database["DNS_NAMESERVER"]), list(database["NTP_SERVER"])
    services.syslog = list(database["SYSLOG_SERVER"])
    services.domain = database.row("DNS_OPTIONS", "GLOBAL").values.get("search", "").partition(",")[0] or None
    switch.exposures += [
        Exposure("an SNMP community is in clear text", row.at) for row in database["SNMP_COMMUNITY"].values()
    ]
    for table in ("TACPLUS", "TACPLUS_SERVER", "RADIUS", "RADIUS_SERVER"):
        rows = (row for row in database[table].values() if "passkey" in row.values)
        clear = (row.place("passkey") for row in rows if row.values.get("key_encrypt") != "true")
        switch.exposures += [Exposure(f"the `passkey` of {table} is in clear text", at) for at in clear]


def _check_routing_runs(database: Database, switch: ObservedSwitch) -> None:
    if switch.bgp is None:
        return
    metadata = database.row("DEVICE_METADATA", "localhost")
    generated = database["BGP_NEIGHBOR"] or database["BGP_GLOBALS"]
    if not (generated or metadata.values.get("docker_routing_config_mode", "").startswith("split")):
        what = "frr.conf is overwritten at the next start, as `docker_routing_config_mode` is not `split-unified`"
        switch.stopped.append((what, metadata.place("docker_routing_config_mode")))
    software = database.row("SYSTEM_DEFAULTS", "software_bfd")
    has_bfdd = software.values.get("status") == "enabled" or metadata.values.get("frr_mgmt_framework_config") == "true"
    if not has_bfdd and any("bfd" in session.settings.flags for session in switch.bgp.sessions):
        switch.stopped.append(("bfdd is not started, as `software_bfd` is not enabled", software.at))
    if (feature := database.row("FEATURE", "bgp")).values.get("state") in ("disabled", "always_disabled"):
        switch.stopped.append(("the feature `bgp` is disabled", feature.place("state")))
