"""Asks the PostgreSQL that the other suites use for its version."""

import os
import re
import socket
import struct
import unittest
from urllib.parse import urlsplit

from test_image import COMPOSE, one


def sized(body: str) -> bytes:
    return struct.pack("!I", 4 + len(body)) + body.encode()


class Postgres(unittest.TestCase):
    def test_compose_runs_the_major_version_that_is_tested(self) -> None:
        url = urlsplit(os.environ["BATON_TEST_POSTGRES"])
        with socket.create_connection((url.hostname, url.port or 5432), 5) as server, server.makefile("rb") as answer:
            # Log in with protocol 3.0, and leave. The server states its version in between.
            login = sized(f"\0\3\0\0user\0{url.username}\0database\0postgres\0\0") + b"p" + sized(f"{url.password}\0")
            server.sendall(login + b"X" + sized(""))
            tested = re.findall(r"server_version\0(\d+)", answer.read().decode("latin-1"))
        self.assertEqual(tested, [one(r"image: postgres:(\d+)", COMPOSE)], "tested, and then deployed")
