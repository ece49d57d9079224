"""Real baton processes behind a round-robin balancer."""

import http.client
import itertools
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Any

# A client waits this long for one replica before it tries the next.
CLIENT_TIMEOUT = 4


class Unavailable(Exception):
    """The request may be tried again."""


class Refused(Exception):
    """An answer that no fault excuses."""


class Replica:
    def __init__(self, name: str, command: list[str], log: Path) -> None:
        self.name, self.command, self.log = name, command, log
        self.port: int | None = None
        # Of the project that it was last started on.
        self.version = 0
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                env={"PATH": os.environ["PATH"]},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        for line in self.process.stdout:
            if listening := re.search(r"Listening on http://127.0.0.1:(\d+)", line):
                self.port = int(listening[1])
                return
        raise SystemExit(f"baton did not start:\n{self.log.read_text()[-2000:]}")

    def kill(self) -> None:
        self.port = None
        self.process.kill()
        self.process.communicate()

    def freeze(self, seconds: float) -> None:
        self.process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        self.process.send_signal(signal.SIGCONT)


class Cluster:
    def __init__(self) -> None:
        self.replicas: list[Replica] = []
        self.requests = itertools.count()

    def next(self) -> Replica:
        return self.replicas[next(self.requests) % len(self.replicas)]

    def request(self, method: str, path: str, body: object = None, replica: Replica | None = None) -> Any:
        """One attempt, on that replica or whichever is next."""
        port = (replica or self.next()).port
        if port is None:
            raise Unavailable("the replica is down")
        connection = http.client.HTTPConnection("127.0.0.1", port, CLIENT_TIMEOUT)
        try:
            connection.request(method, path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise Unavailable(error) from error
        finally:
            connection.close()
        if response.status in (429, 503):
            raise Unavailable(answer)
        if response.status >= 300:
            raise Refused(f"{method} {path}: {response.status} {answer!r}")
        return json.loads(answer or "null")
