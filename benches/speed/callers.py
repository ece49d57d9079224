"""A client for each way in. Each says one thing, checks the reply, and gives the seconds that it waited."""

import base64
import json
import os
import socket
import struct
import subprocess
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from servers import BATON, Server, check, scratch


class SocketIo:
    """Socket.IO over a WebSocket, with no more of either than baton needs."""

    def __init__(self, server: Server) -> None:
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader = self.socket.makefile("rb")
        self.socket.sendall(
            b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n"
            % base64.b64encode(os.urandom(16))
        )
        while self.reader.readline().strip():
            pass
        self.receive()
        self.send("40")
        check(self.receive()[:2], "40")

    def send(self, packet: str) -> None:
        data = packet.encode()
        length = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0x80 | 126, len(data))
        # A mask of zeros leaves the data as it is.
        self.socket.sendall(b"\x81" + length + bytes(4) + data)

    def receive(self) -> str:
        length = self.reader.read(2)[1]
        if length >= 126:
            length = int.from_bytes(self.reader.read(2 if length == 126 else 8))
        packet = self.reader.read(length).decode()
        if packet != "2":
            return packet
        self.send("3")
        return self.receive()

    def say(self, sender: str, message: str, expected: str) -> float:
        packet = "42" + json.dumps(["user_uttered", {"session_id": sender, "message": message}])
        began = time.perf_counter()
        self.send(packet)
        reply = self.receive()
        took = time.perf_counter() - began
        check(json.loads(reply[2:]), ["bot_uttered", {"text": expected}])
        return took


class A2a:
    def __init__(self, server: Server, method: str) -> None:
        self.server, self.method = server, method

    def say(self, sender: str, message: str, expected: str) -> float:
        sent = {"role": "ROLE_USER", "messageId": uuid.uuid4().hex, "contextId": sender, "parts": [{"text": message}]}
        call = {"jsonrpc": "2.0", "id": 1, "method": self.method, "params": {"message": sent}}
        answer, took = self.server.request("/a2a", call, {"A2A-Version": "1.0"})
        said = []
        for line in filter(None, answer.splitlines()):
            [event] = json.loads(line.removeprefix(b"data:"))["result"].values()
            holders = [event.get("status", {}).get("message"), event.get("artifact"), *event.get("artifacts", [])]
            said += [part["text"] for holder in holders if holder for part in holder["parts"] if "text" in part]
        check(said, [expected])
        return took


class AgUi:
    """Sends a thread's whole history with each message, as the protocol's clients do."""

    def __init__(self, server: Server) -> None:
        self.server, self.thread = server, ""
        self.messages: list[dict[str, str]] = []

    def say(self, sender: str, message: str, expected: str) -> float:
        if sender != self.thread:
            self.thread, self.messages = sender, []
        self.messages.append({"id": uuid.uuid4().hex, "role": "user", "content": message})
        run = {"threadId": sender, "runId": uuid.uuid4().hex, "messages": self.messages}
        answer, took = self.server.request("/ag-ui", run)
        events = [json.loads(line.removeprefix(b"data:")) for line in answer.splitlines() if line]
        said = [event for event in events if event["type"] == "TEXT_MESSAGE_CONTENT"]
        check(["".join(event["delta"] for event in said), events[-1]["type"]], [expected, "RUN_FINISHED"])
        self.messages.append({"id": said[0]["messageId"], "role": "assistant", "content": expected})
        return took


class Bridge:
    """An MCP client of `baton bridge`, over stdio."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.process, self.input, self.output = process, process.stdin, process.stdout
        client = {"name": "benchmark", "version": "1"}
        self.call("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        self.input.write(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')

    def call(self, method: str, params: object) -> tuple[Any, float]:
        request = json.dumps({"jsonrpc": "2.0", "id": uuid.uuid4().hex, "method": method, "params": params})
        began = time.perf_counter()
        self.input.write(request.encode() + b"\n")
        self.input.flush()
        answer = self.output.readline()
        took = time.perf_counter() - began
        return json.loads(answer)["result"], took

    def say(self, sender: str, message: str, expected: str) -> float:
        arguments = {"agentId": "agent_001", "contextId": sender, "message": message}
        result, took = self.call("tools/call", {"name": "a2a_send_message", "arguments": arguments})
        check(result.get("structuredContent", {}).get("response", result), expected)
        return took


@contextmanager
def bridge(agent: str) -> Iterator[Bridge]:
    """`agent` is a project's folder or a URL."""
    with scratch() as dir:
        command = [BATON, "bridge", agent, "--no-model", "--no-embeddings", "--log=baton=error"]
        command += [] if agent.startswith("http") else [f"--store=sqlite:{dir}/db"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            yield Bridge(process)
