"""Starts the servers that are measured, each on loopback with a store of its own."""

import ctypes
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

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BATON = os.environ.get("BATON_TEST_BINARY", str(ROOT / "target/release/baton"))
Command = Callable[[int, Path], list[str]]


def cpu_seconds(pid: int) -> float:
    """Of all its threads. /proc would round it to a hundredth."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        sys.exit(f"process {pid} has ended")
    return time.clock_gettime(clock.value)


def scratch() -> tempfile.TemporaryDirectory[str]:
    """Under target/, since /tmp may be in memory, where a sync costs nothing."""
    (ROOT / "target").mkdir(exist_ok=True)
    return tempfile.TemporaryDirectory(dir=ROOT / "target")


def check(answer: object, expected: object) -> None:
    if answer != expected:
        sys.exit(f"expected {expected!r:.300}, and got {answer!r:.300}")


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    dir: Path
    connection: http.client.HTTPConnection

    def request(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> tuple[bytes, float]:
        """The answer to a GET, or to a POST if there is a body, and the seconds that it took."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        began = time.perf_counter()
        self.connection.request(method, path, data, {"Content-Type": "application/json", **(headers or {})})
        response = self.connection.getresponse()
        answer = response.read()
        took = time.perf_counter() - began
        if response.status != 200:
            sys.exit(f"{path} was answered with {response.status}: {answer[:500]!r}")
        return answer, took

    def say(self, sender: str, message: str, expected: str) -> float:
        """The seconds that the turn took."""
        replies, took = self.request(WEBHOOK, {"sender": sender, "message": message})
        check([reply["text"] for reply in json.loads(replies)], [expected])
        return took

    def metric(self, name: str) -> float:
        lines = self.request("/metrics")[0].decode().splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(name))

    def mebibytes(self, field: str) -> float:
        """`VmRSS` now, or `VmHWM` at its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


@contextmanager
def serve(command: Command) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with scratch() as dir, open(f"{dir}/output", "wb") as output:
        environment = {**os.environ, "PEER_DB": f"{dir}/db"}
        process = subprocess.Popen(command(port, Path(dir)), env=environment, stdout=output)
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


def baton_on(project: Path, *flags: str, store: str = "") -> AbstractContextManager[Server]:
    run = [BATON, "run", str(project), *flags]
    return serve(lambda port, dir: [*run, f"--port={port}", f"--store={store or f'sqlite:{dir}/db'}"])


def baton(*flags: str, store: str = "") -> AbstractContextManager[Server]:
    return baton_on(HERE / "transfer", "--no-embeddings", *(flags or ["--no-model"]), store=store)


def langgraph(module: str = "app") -> AbstractContextManager[Server]:
    uvicorn = [f"{os.environ['LANGGRAPH']}/bin/uvicorn", f"{module}:app", f"--app-dir={HERE / 'peer'}"]
    return serve(lambda port, _: [*uvicorn, "--host=127.0.0.1", f"--port={port}", "--log-level=warning"])


def slow_model() -> AbstractContextManager[Server]:
    return serve(lambda port, _: [sys.executable, str(HERE / "slow_model.py"), str(port)])
