"""A stand-in for the `containerlab` program, which keeps its state in the folder that STAND_IN names.

With `--runtime podman` it starts real containers, all from one root folder, and joins them with veths. Their management
port leads nowhere. With any other runtime it only keeps the books.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.containerlab import formats
from tests.containerlab.reading import links, read_topology

GATEWAY = "192.0.2.1"
_LONGEST_LIFE_S = 900  # in case the tests are killed
_WORKERS = 4


class State:
    def __init__(self, home):
        self._file = Path(home) / "state.json"
        saved = json.loads(self._file.read_text()) if self._file.exists() else {}
        self.labs = saved.get("labs", [])
        self.calls = saved.get("calls", [])
        self.release = saved.get("release", formats.NEWEST)
        self.failures = saved.get("failures", {})
        self.root = saved.get("root")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.write_text(json.dumps({key: value for key, value in vars(self).items() if key != "_file"}))


def lab_of(file, runtime):
    topology = read_topology(Path(file).read_text())
    labels = topology["topology"].get("defaults", {}).get("labels", {})
    nodes = {
        name: node | {"address": f"192.0.2.{number}", "state": "running", "labels": labels}
        for number, (name, node) in enumerate(topology["topology"]["nodes"].items(), start=2)
    }
    return {"name": topology["name"], "file": str(file), "runtime": runtime, "nodes": nodes, "links": links(topology)}


def run(*command, stdin=""):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Error: {shlex.join(command)}: {done.stdout}{done.stderr}")
    return done.stdout


def start_containers(lab, root):
    def start(name):
        node, base = lab["nodes"][name], Path(lab["file"]).parent
        options = ["--name", formats.container(lab, name), "--hostname", name, f"--timeout={_LONGEST_LIFE_S}"]
        options += ["--privileged", "--network=none", "--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"]
        options += [f"--volume={base}/{bind}" for bind in node.get("binds", ())]
        run("podman", "run", "-dit", *options, "--rootfs", f"{root}:O", *shlex.split(node.get("cmd", "sh")))

    def plug(name):
        lines = ["link add eth0 type bridge", f"address add {lab['nodes'][name]['address']}/24 dev eth0"]
        lines += ["link set eth0 up", f"route add default via {GATEWAY}"]
        lines += [f"link set dev {port} up" for ends in lab["links"] for node, port in ends if node == name]
        run("nsenter", "--net", "--target", processes[name], "ip", "-batch", "-", stdin="\n".join(lines))
        for command in lab["nodes"][name].get("exec", ()):
            # containerlab logs a failure here, and goes on.
            subprocess.run(["podman", "exec", formats.container(lab, name), *shlex.split(command)], stdout=sys.stderr)

    with ThreadPoolExecutor(_WORKERS) as pool:
        list(pool.map(start, lab["nodes"]))
        names = [formats.container(lab, name) for name in lab["nodes"]]
        listed = run("podman", "inspect", "--format", "{{.State.Pid}}", *names).split()
        processes = dict(zip(lab["nodes"], listed, strict=True))
        ends = [[f"name {port} netns {processes[node]} mtu 9500" for node, port in link] for link in lab["links"]]
        run("ip", "-batch", "-", stdin="\n".join(f"link add {one} type veth peer {other}" for one, other in ends))
        list(pool.map(plug, lab["nodes"]))


def deploy(state, arguments):
    lab = lab_of(arguments.topo.absolute(), arguments.runtime)
    if any(other["name"] == lab["name"] for other in state.labs):
        sys.exit(f"Error: the '{lab['name']}' lab has already been deployed")
    for node in lab["nodes"].values():
        for source in (*(bind.split(":")[0] for bind in node.get("binds", ())), node.get("startup-config", "")):
            if not (arguments.topo.parent / source).exists():
                sys.exit(f"Error: failed to verify bind path: {source}")
    state.labs.append(lab)
    if arguments.runtime == "podman" and state.root:
        start_containers(lab, state.root)
    formats.write_records(lab, state.release)


def destroy(state, arguments):
    """Like the real one, it goes by name, whichever file the containers came from."""
    name = lab_of(arguments.topo, arguments.runtime)["name"]
    for lab in [lab for lab in state.labs if lab["name"] == name or os.environ.get("CLAB_DESTROY_ALL")]:
        if lab["runtime"] == "podman" and state.root:
            names = [formats.container(lab, node) for node in lab["nodes"]]
            run("podman", "rm", "--force", "--ignore", "--time=0", *names)
        state.labs.remove(lab)
        if arguments.cleanup:
            shutil.rmtree(formats.folder(lab), ignore_errors=True)


def inspect(state, arguments):
    labs = [lab for lab in state.labs if lab["runtime"] == arguments.runtime]
    if arguments.runtime == "podman" and state.root:
        states = {one["Names"][0]: one["State"] for one in json.loads(run("podman", "ps", "--all", "--format=json"))}
        for lab in labs:
            for name, node in lab["nodes"].items():
                node["state"] = states.get(formats.container(lab, name), "exited")
    print(formats.inspect_output(labs, state.release))


def main():
    actions = {"deploy": deploy, "destroy": destroy, "inspect": inspect}
    parser = argparse.ArgumentParser()
    parser.add_argument("action", choices=actions)
    parser.add_argument("--runtime", default=os.environ.get("CLAB_RUNTIME", "docker"))
    parser.add_argument("--topo", type=Path)
    parser.add_argument("--format", choices=["json"])
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--cleanup", action="store_true")
    arguments = parser.parse_args()
    with State(os.environ["STAND_IN"]) as state:
        state.calls.append(arguments.action)
        if failure := state.failures.get(arguments.action) or state.failures.get(arguments.runtime):
            sys.exit(failure)
        actions[arguments.action](state, arguments)


if __name__ == "__main__":
    main()
