"""Ports and headroom against the makers' own tables, and SKUs that users add."""

import json

import pytest

from tests.sonic.lab import PORT_CONFIG, fabric, write_hardware
from tests.sonic.support import database, error, notices, sonic
from tests.support.intents import write
from tests.support.paths import shared

# With the speed of their ports.
SKUS = {
    "ACS-SN5600": 800,
    "Mellanox-SN5600-O128": 400,
    "Mellanox-SN4700-O32": 400,
    "Arista-7060DX5-64S": 400,
    "Arista-7060X6-64PE": 800,
    "Arista-7060X6-64PE-O128S2": 400,
    "Dell-Z9864f-O64": 800,
    "Nokia-IXR7220-H5-64O": 800,
}


def rows(sku, file):
    lines = (shared("oracles/sonic-sku") / sku / file).read_text().splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith("#")]


def on(switch, gbps, lossless=None, **top):
    return sonic(
        {"switch": switch, "lossless": lossless}, server={"gpus": 2, "nics": 2, "nic_speed": f"{gbps}G"}, **top
    )


def test_every_table_is_used():
    assert {path.name for path in shared("oracles/sonic-sku").iterdir()} == set(SKUS)


@pytest.mark.parametrize("own_files", [False, True], ids=["built-in", "from-files"])
@pytest.mark.parametrize("sku", SKUS)
def test_names_lanes_and_aliases(tmp_path, sku, own_files):
    content, table = on(sku, SKUS[sku]), rows(sku, "port_config.ini")
    if own_files:
        cage_gbps = SKUS[sku] * 8 // len(table[0][1].split(","))
        entry = {
            "sku": sku,
            "speed": f"{cage_gbps}G",
            "port_config": f"{shared('oracles/sonic-sku')}/{sku}/port_config.ini",
        }
        content = on("mine", SKUS[sku], catalogue=str(write(tmp_path, {"switches": {"mine": entry}})))
    tables = database(content)
    assert tables["DEVICE_METADATA"]["localhost"]["hwsku"] == sku
    ports = [[name, row["lanes"], row["alias"], row["index"], row["speed"]] for name, row in tables["PORT"].items()]
    assert [port[: min(len(row), 5)] for port, row in zip(ports, table, strict=True)] == [row[:5] for row in table]


@pytest.mark.parametrize("sku", [sku for sku in SKUS if sku not in ("Arista-7060DX5-64S", "Arista-7060X6-64PE")])
def test_headroom_is_the_row_for_the_next_longer_cable(sku):
    table = [row for row in rows(sku, "pg_profile_lookup.ini") if int(row[0]) >= 100_000]
    assert table
    for mbps, cable, size, xon, xoff, threshold, *offset in table:
        if "SN5600" in sku and mbps == "100000":  # a cage split in eight disables the next one
            continue
        tables = database(on(sku, int(mbps) // 1000, {"cable_length": f"{int(cable[:-1]) - 1}m"}))
        name = tables["BUFFER_PG"]["Ethernet0|3"]["profile"]
        expected = {"pool": "ingress_lossless_pool", "size": size, "xon": xon, "xoff": xoff, "dynamic_th": threshold}
        assert (name, tables["CABLE_LENGTH"]["AZURE"]["Ethernet0"]) == (f"pg_lossless_{mbps}_{cable}_profile", cable)
        assert tables["BUFFER_PROFILE"][name] == expected | dict(zip(["xon_offset"], offset, strict=False))


@pytest.mark.parametrize(
    ("switch", "gbps", "sku", "second_port"),
    [
        ("sn5600", 400, "Mellanox-SN5600-O128", ("Ethernet4", "4,5,6,7", "etp1b")),
        ("sn5600", 800, "ACS-SN5600", ("Ethernet8", "8,9,10,11,12,13,14,15", "etp2")),
        ("sn5600", 200, "Mellanox-SN5600-O128", ("Ethernet2", "2,3", "etp1b")),
        ("7060x6-64pe", 400, "Arista-7060X6-64PE-O128S2", ("Ethernet4", "21,22,23,24", "etp1b")),
        ("7060dx5-64s", 200, "Arista-7060DX5-64S", ("Ethernet4", "21,22,23,24", "Ethernet1/5")),
        ("z9864f", 400, "Dell-Z9864f-O64", ("Ethernet4", "5,6,7,8", "etp1b")),
    ],
)
def test_a_model_gets_the_sku_that_fits_and_no_lane_twice(switch, gbps, sku, second_port):
    tables = database(on(switch, gbps))
    name, row = list(tables["PORT"].items())[1]
    assert (tables["DEVICE_METADATA"]["localhost"]["hwsku"], (name, row["lanes"], row["alias"])) == (sku, second_port)
    lanes = ",".join(row["lanes"] for row in tables["PORT"].values()).split(",")
    assert len(lanes) == len(set(lanes)) > 512


def test_what_is_not_known_is_said():
    assert notices(on("sn5600", 400)) == ""
    assert "does not come split as 2x400G" in notices(on("z9864f", 400))
    assert "the buffer pools of Nokia-IXR7220-H5-64O are not known" in notices(on("7220-ixr-h5-64o", 800))
    generic = on({"ports": 16, "speed": "400G"}, 400)
    assert "the lanes of 16x400G in config_db.json are placeholders" in notices(generic)
    assert "hwsku" not in database(generic)["DEVICE_METADATA"]["localhost"]


def test_a_cable_beyond_the_table_keeps_its_own_profile():
    content = on("7060x6-64pe", 400, {"cable_length": {"server": "5m", "leaf": "300m"}})
    tables = database(content)
    assert set(tables["CABLE_LENGTH"]["AZURE"].values()) == {"0m"}
    assert tables["BUFFER_PROFILE"][tables["BUFFER_PG"]["Ethernet0|3"]["profile"]]["xoff"] == "839216"
    assert "is an estimate, 839,216 bytes" in notices(content)


def test_reserved_headroom_comes_out_of_the_pools():
    def ingress_bytes(cable):
        pools = database(on("sn5600", 400, {"cable_length": cable}))["BUFFER_POOL"].values()
        return sum(int(pool["size"]) for pool in pools if pool["type"] == "ingress")

    assert ingress_bytes("40m") == 2 * 52161690
    assert 60_000_000 < ingress_bytes("300m") <= 158229504 - 128 * 697344
    assert "headroom exceeds the buffer" in error(on("sn5600", 400, {"cable_length": "2000m"}))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("port_config.ini", "Ethernet8 0,", "Ethernet8 16,", "port_config.ini:3: error[CAT002]"),
        ("port_config.ini", "etp3 3 400000", "", "this port has no alias"),
        ("port_config.ini", "400000", "400G", "its speed is `400G`"),
        ("port_config.ini", PORT_CONFIG, "", "it has no port"),
        ("pg.ini", "300m", "long", "pg.ini:1: error[CAT002]"),
        ("hardware.yaml", '"Acme-O4"', "[]", "needs `port_config` and one `sku`"),
        ("hardware.yaml", '"pg.ini"', '"none.ini"', "none.ini: error[FIL001]"),
        ("hardware.yaml", '"platform": "sonic"', '"ports": 8', "hardware.yaml:4: error[CAT002]"),
    ],
)
def test_a_bad_table_is_located(cli, tmp_path, file, old, new, message):
    write_hardware(tmp_path)
    write(tmp_path, (tmp_path / file).read_text().replace(old, new), file)
    run = cli("plan", write(tmp_path, fabric()))
    assert run.status == 2 and message in run.err, run.err


def test_a_table_may_order_its_columns_and_another_entry_may_be_like_it(cli, tmp_path):
    write_hardware(tmp_path)
    swapped = (" ".join([*line.split()[:-3], *line.split()[:-4:-1]]) for line in PORT_CONFIG.splitlines())
    write(tmp_path, "\r\n".join(swapped), "port_config.ini")
    more = write(tmp_path, {"switches": {"acme2": {"like": "acme", "breakouts": [2]}}}, "more.yaml")
    content = fabric({"switch": "acme2"}) | {"catalogue": ["hardware.yaml", more.name]}
    assert cli("build", write(tmp_path, content), "-o", "out").status == 0
    port = json.loads((tmp_path / "out/configs/leaf001/config_db.json").read_text())["PORT"]["Ethernet8"]
    assert (port["lanes"], port["alias"], port["index"]) == ("0,1,2,3,4,5,6,7", "etp2", "2")
