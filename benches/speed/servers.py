"""Starts the servers that are measured, each on loopback with a store of its own."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wrk import WEBHOOK

HERE = Path(__file__).parent
BATON = os.environ.get("BATON_TEST_BINARY", str(HERE.parents[1] / "target/release/baton"))
Command = Callable[[int, Path], list[str]]


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    dir: Path
    connection: http.client.HTTPConnection

    def say(self, sender: str, message: str, expected: str) -> float:
        """The seconds that the turn took."""
        body = json.dumps({"sender": sender, "message": message}).encode()
        began = time.perf_counter()
        self.connection.request("POST", WEBHOOK, body, {"Content-Type": "application/json"})
        replies = self.connection.getresponse().read()
        took = time.perf_counter() - began
        if [reply["text"] for reply in json.loads(replies)] != [expected]:
            sys.exit(f"{message} was answered with {replies!r}")
        return took

    def metric(self, name: str) -> float:
        self.connection.request("GET", "/metrics")
        lines = self.connection.getresponse().read().decode().splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(name))

    def mebibytes(self, field: str) -> float:
        """`VmRSS` now, or `VmHWM` at its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


@contextmanager
def serve(command: Command) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Under target/, since /tmp may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=HERE.parents[1] / "target") as dir:
        environment = {**os.environ, "PEER_DB": f"{dir}/db"}
        process = subprocess.Popen(command(port, Path(dir)), env=environment, stdout=subprocess.DEVNULL)
        try:
            connection = http.client.HTTPConnection("127.0.0.1", port)
            while connection.sock is None:
                try:
                    connection.connect()
                except OSError:
                    if process.poll() is not None:
                        sys.exit(f"{process.args!r} did not start")
                    time.sleep(0.001)
            yield Server(port, process, Path(dir), connection)
        finally:
            process.kill()
            process.wait()


def baton(*flags: str, store: str = "") -> AbstractContextManager[Server]:
    run = [BATON, "run", str(HERE / "transfer"), "--no-embeddings", *(flags or ["--no-model"])]
    return serve(lambda port, dir: [*run, f"--port={port}", f"--store={store or f'sqlite:{dir}/db'}"])


def langgraph() -> AbstractContextManager[Server]:
    uvicorn = [f"{os.environ['LANGGRAPH']}/bin/uvicorn", "app:app", f"--app-dir={HERE / 'peer'}"]
    return serve(lambda port, _: [*uvicorn, "--host=127.0.0.1", f"--port={port}", "--log-level=warning"])


def slow_model() -> AbstractContextManager[Server]:
    return serve(lambda port, _: [sys.executable, str(HERE / "slow_model.py"), str(port)])
