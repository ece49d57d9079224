"""Runs deploy/nginx.conf in a real nginx, with only its three addresses changed."""

import http.client
import os
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from stand_ins import PATIENCE, Dns, Replica, stop

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"

# Like the image's main file, this logs whole URLs unless the site says otherwise.
MAIN = """
daemon off;
user nobody nogroup;
pid pid;
error_log stderr notice;
events {}
http {
    access_log /dev/stdout combined;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class Proxy(unittest.TestCase):
    def setUp(self) -> None:
        self.dns = Dns()
        self.addCleanup(stop, self.dns)
        self.replica_port = 0
        self.first, self.second = self.replica("127.0.0.2"), self.replica("127.0.0.3")
        self.dns.addresses = [self.first.address, self.second.address]
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.start_nginx()

    def replica(self, address: str) -> Replica:
        replica = Replica(address, self.replica_port)
        self.addCleanup(stop, replica)
        self.replica_port = replica.server_port
        return replica

    def start_nginx(self) -> None:
        site = SITE.read_text()
        for theirs, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.port};",
            "resolver 127.0.0.11 ": f"resolver 127.0.0.1:{self.dns.server_address[1]} ",
            "baton:5005": f"baton:{self.replica_port}",
        }.items():
            self.assertEqual(site.count(theirs), 1, theirs)
            site = site.replace(theirs, ours)
        dir = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (dir / "site.conf").write_text(site)
        (dir / "nginx.conf").write_text(MAIN)
        self.log = dir / "log"
        with self.log.open("a") as log:
            command = [os.environ["BATON_TEST_NGINX"], "-e", "stderr", "-p", str(dir), "-c", str(dir / "nginx.conf")]
            self.nginx = subprocess.Popen(command, stdout=log, stderr=log)
        self.addCleanup(self.stop_nginx)
        # It listens before it writes this file.
        self.until(lambda: (dir / "pid").exists())

    def stop_nginx(self) -> None:
        self.nginx.terminate()
        self.nginx.wait()

    def until(self, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            if time.monotonic() > deadline or self.nginx.poll() is not None:
                self.fail(f"gave up waiting, and nginx's log ends:\n{self.log.read_text()[-1000:]}")
            time.sleep(0.02)

    def open(self, method: str, target: str, headers: dict[str, str] | None = None) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(method, target, b"{}" if method == "POST" else None, headers or {})
        return self.enterContext(connection.getresponse())

    def answerers(self) -> set[str]:
        """Who answers thirty turns, none of which may fail."""
        found = set()
        for _ in range(30):
            response = self.open("POST", "/webhooks/rest/webhook", {"Connection": "close"})
            self.assertEqual(response.status, 200)
            found.add(response.read().decode())
        return found

    def seen(self) -> list[str]:
        return self.first.seen + self.second.seen

    def test_replicas_are_followed_as_they_are_added_removed_and_moved(self) -> None:
        self.until(lambda: self.answerers() == {"127.0.0.2", "127.0.0.3"})
        self.replica("127.0.0.4")
        self.replica("127.0.0.5")
        # The old ones go on listening, so only a new lookup can keep turns away from them.
        for addresses in ["127.0.0.2", "127.0.0.3", "127.0.0.4"], ["127.0.0.5"]:
            self.dns.addresses = addresses
            self.until(lambda: self.answerers() == set(self.dns.addresses))

    def test_a_turn_passes_over_a_replica_that_refuses_the_connection(self) -> None:
        stop(self.first)
        self.assertEqual(self.answerers(), {self.second.address})

    def test_a_turn_that_reached_a_replica_goes_to_no_other(self) -> None:
        self.assertEqual(self.open("POST", "/crash").status, 502)
        self.assertEqual(self.open("POST", "/busy").status, 503)
        self.assertCountEqual(self.seen(), ["/crash", "/busy"])

    def test_a_target_arrives_as_it_was_sent(self) -> None:
        target = "/conversations/a%2Fb%20c/messages?key=a%26b"
        self.assertEqual(self.open("GET", target).status, 200)
        self.assertEqual(self.seen(), [target])

    def test_a_stream_is_not_held_back(self) -> None:
        response = self.open("POST", "/stream")
        self.assertEqual(response.readline(), b"data: first\n")
        self.first.may_finish.set()
        self.second.may_finish.set()
        self.assertEqual(response.read(), b"data: last\n")

    def test_a_websocket_upgrade_passes_both_ways(self) -> None:
        client = self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        answer = self.enterContext(client.makefile("rb"))
        client.sendall(b"GET /socket.io/ HTTP/1.1\r\nHost: baton\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
        self.assertIn(b" 101 ", answer.readline())
        self.assertEqual(http.client.parse_headers(answer)["Upgrade"], "websocket")
        client.sendall(b"hello\n")
        self.assertEqual(answer.readline(), b"hello\n")

    def test_metrics_are_blocked_in_every_spelling(self) -> None:
        spellings = "/metrics /metrics?a=b /metrics#a /metrics/ //metrics /./metrics /a/../metrics /%6detrics /METRICS"
        for target in [*spellings.split(), "http://baton/metrics"]:
            self.assertEqual(self.open("GET", target).status, 404, target)
        self.assertEqual(self.seen(), [])
        self.assertEqual(self.open("GET", "/conversations/metrics/tracker").status, 200)

    def test_no_log_holds_a_query_string_or_a_sender_id(self) -> None:
        for target, headers, status in [
            ("/?token=SECRET", {"Referer": "http://baton/?key=SECRET"}, 200),
            ("/conversations/SECRET/messages?key=SECRET", {}, 200),
            ("/metrics?token=SECRET", {}, 404),
            ("/crash?token=SECRET", {}, 502),
            ("/a2a?token=SECRET", {"Content-Length": "999999999"}, 413),
            ("/%zz?token=SECRET", {}, 400),
        ]:
            # nginx logs a refused request only once its client has hung up.
            with self.open("GET", target, headers) as response:
                self.assertEqual(response.status, status, target)
        self.until(lambda: all(f" {status} " in self.log.read_text() for status in (400, 413)))
        self.stop_nginx()
        self.assertNotIn("SECRET", self.log.read_text())
        self.assertIn("GET /conversations 200", self.log.read_text())
        self.assertIn("GET /crash 502", self.log.read_text())
