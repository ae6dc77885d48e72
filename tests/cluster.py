"""A real Ray cluster of two nodes on loopback, which calls no other host."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from tests.sweeps import wait_until

KEPT_AT_HOME = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # loopback, with no search for an outward address
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "",  # when they are off, Ray reports that they are
    "RAY_AUTH_MODE": "disabled",
    "RAY_health_check_initial_delay_ms": "0",
    "RAY_health_check_period_ms": "1000",
}


@contextmanager
def two_nodes():
    """Each has one CPU, and a temporary folder of its own. Only they know where those are."""
    with ExitStack() as stack:
        # Not pytest's folder: the path of a socket must be short.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        # Without this file, the head asks the clouds' metadata addresses which cloud it is in.
        (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
        env = os.environ | KEPT_AT_HOME | {"HOME": str(home), "RAY_TMPDIR": str(home)}
        env["PYTHONPATH"] = str(Path(__file__).parent.parent)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        address = f"127.0.0.1:{port}"
        head = stack.enter_context(_node(home / "head", env, "head", address, f"{home}/ray"))
        other = stack.enter_context(_node(home / "other", env, "other", address, f"{home}/ray"))
        yield SimpleNamespace(address=address, env=env, home=home, head=head, other=other)


@contextmanager
def _node(folder, env, *flags):
    folder.mkdir()
    log = folder / "start.log"
    command = [sys.executable, "-u", "-m", __name__, *flags]
    with log.open("w") as output:
        how = {
            "stdin": subprocess.PIPE,
            "stdout": output,
            "stderr": output,
            "start_new_session": True,
        }
        process = subprocess.Popen(command, cwd=folder, env=env | {"TMPDIR": str(folder)}, **how)

    def kill():
        """As a power cut would. Ray's workers have process groups of their own."""
        for pid in _in_session(process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    try:
        wait_until(lambda: "The node is up" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield SimpleNamespace(folder=folder, kill=kill)
    finally:
        kill()
        process.communicate()


def _in_session(leader):
    found = []
    for entry in Path("/proc").iterdir():
        with suppress(ValueError, OSError):
            if os.getsid(int(entry.name)) == leader:
                found.append(int(entry.name))
    return found


def _be_a_node(role, address, folder):
    """As ray.cluster_utils does. 'ray start' adds no second node to a cluster on loopback."""
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    port = int(address.partition(":")[2])
    own = {"gcs_server_port": port} if role == "head" else {"gcs_address": address}
    settings = RayParams(
        node_ip_address="127.0.0.1",
        num_cpus=1,
        num_gpus=0,
        resources={"TPU": 0},  # or it may ask Google's metadata address about one
        object_store_memory=80_000_000,
        include_dashboard=False,
        no_monitor=True,
        min_worker_port=0,
        max_worker_port=0,
        dashboard_agent_listen_port=0,
        temp_dir=folder,
        **own,
    )
    node = Node(settings, head=role == "head")
    print("The node is up:", node.node_id)
    sys.stdin.read()  # so that it ends with the tests, however they end


if __name__ == "__main__":
    _be_a_node(*sys.argv[1:])
