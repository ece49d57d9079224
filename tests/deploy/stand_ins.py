"""What nginx finds around it in Compose, on loopback: a DNS server and replicas."""

import socket
import socketserver
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 5


def serve(server: socketserver.BaseServer) -> None:
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()


def stop(server: socketserver.BaseServer) -> None:
    server.shutdown()
    server.server_close()


class Dns(socketserver.UDPServer):
    """Gives `addresses` for the name `baton`. Like Docker's, its answers claim to last ten minutes."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Lookup)
        self.addresses: list[str] = []
        serve(self)


class Lookup(socketserver.BaseRequestHandler):
    server: Dns

    def handle(self) -> None:
        query, channel = self.request
        question = query[12 : query.index(b"\0", 12) + 5]
        addresses = self.server.addresses if question == b"\5baton\0\0\1\0\1" else []
        head = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in addresses)
        channel.sendto(head + question + answers, self.client_address)


class Replica(ThreadingHTTPServer):
    """Answers with its address, and notes each request's target in `seen`."""

    def __init__(self, address: str, port: int) -> None:
        super().__init__((address, port), Answer)
        self.address = address
        self.seen: list[str] = []
        self.may_finish = threading.Event()
        serve(self)


class Answer(BaseHTTPRequestHandler):
    server: Replica
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.path)
        self.close_connection = True
        if self.path.startswith("/crash"):
            return
        if self.path == "/stream":
            self.stream()
        elif (self.headers["Connection"], self.headers["Upgrade"]) == ("upgrade", "websocket"):
            self.echo()
        else:
            self.head(503 if self.path == "/busy" else 200, {})
            self.wfile.write(self.server.address.encode())

    do_POST = do_GET

    def stream(self) -> None:
        self.head(200, {"Content-Type": "text/event-stream"})
        self.wfile.write(b"data: first\n")
        self.server.may_finish.wait(2 * PATIENCE)
        self.wfile.write(b"data: last\n")

    def echo(self) -> None:
        self.head(101, {"Connection": "upgrade", "Upgrade": "websocket"})
        self.wfile.write(self.rfile.readline())

    def head(self, status: int, headers: dict[str, str]) -> None:
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
