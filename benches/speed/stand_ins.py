"""An MCP server, two A2A agents, an action server and a model that answer at once. Usage: stand_ins.py PORT

A path is /ROWS/SERVICE, where ROWS is how many rows of data each result has.
"""

import json
import sys
import uuid
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

FOUND = "Found it."
Json = dict[str, Any]


@cache
def data(rows: int) -> Json:
    row = {"name": "A thing that is in stock", "price": 12.5, "tags": ["new", "blue"], "open": True}
    return {"summary": FOUND, "rows": [{"id": number, **row} for number in range(rows)]}


def mcp(call: Json, rows: int, has_sessions: bool) -> Json:
    server = {"capabilities": {"tools": {}}, "serverInfo": {"name": "stand-in", "version": "1"}}
    match call["method"]:
        case "initialize":
            return {**server, "protocolVersion": call["params"]["protocolVersion"]}
        case "server/discover":
            result = {**server, "supportedVersions": ["2026-07-28"], "ttlMs": 0, "cacheScope": "private"}
        case "tools/list":
            schema = {"type": "object", "properties": {"query": {"type": "string"}}}
            names = ["look_up", *(f"other_{number}" for number in range(9))]
            result = {"tools": [{"name": it, "description": "Finds things.", "inputSchema": schema} for it in names]}
        case _:
            result = {"content": [{"type": "text", "text": FOUND}], "structuredContent": data(rows)}
    return result if has_sessions else {**result, "resultType": "complete"}


def task(id: str, rows: int | None) -> Json:
    """It is still at work if there are no `rows`."""
    if rows is None:
        return {"id": id, "contextId": "context", "status": {"state": "TASK_STATE_WORKING"}}
    artifact = {"artifactId": "answer", "parts": [{"text": FOUND}, {"data": data(rows)}]}
    return {"id": id, "contextId": "context", "status": {"state": "TASK_STATE_COMPLETED"}, "artifacts": [artifact]}


def model(request: Json) -> Json:
    """As an agent's model, it calls one tool and then finishes."""
    message: Json = {"role": "assistant", "content": "start flow greet"}
    if request.get("tools"):
        has_result = request["messages"][-1]["role"] == "tool"
        name, arguments = ("task_completed", {"message": FOUND}) if has_result else ("look_up", {"query": "things"})
        call = {"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        message = {"role": "assistant", "tool_calls": [call]}
    return {"choices": [{"message": message, "finish_reason": "stop"}]}


def chunks(request: Json, words: int) -> list[Json]:
    """The same as a stream, whose answer goes on for so many more words, one to a chunk."""

    def chunk(call: Json) -> Json:
        return {"choices": [{"delta": {"tool_calls": [{"index": 0, **call}]}}]}

    call = model(request)["choices"][0]["message"]["tool_calls"][0]
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    pieces = [arguments[:-2], *[" more"] * (words if name == "task_completed" else 0), arguments[-2:]]
    rest = [chunk({"function": {"arguments": piece}}) for piece in pieces]
    return [chunk({**call, "function": {"name": name}}), *rest, {"choices": [{"delta": {}, "finish_reason": "stop"}]}]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def answer(self, body: object, status: int = 200, session: str = "") -> None:
        encoded = b"" if body is None else json.dumps(body).encode()
        head = f"HTTP/1.1 {status} \r\nContent-Type: application/json\r\nContent-Length: {len(encoded)}\r\n"
        head += f"Mcp-Session-Id: {session}\r\n" if session else ""
        self.wfile.write(f"{head}\r\n".encode() + encoded)

    def stream(self, events: list[Json]) -> None:
        self.wfile.write(b"HTTP/1.1 200 \r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")
        for chunk in [*(f"data: {json.dumps(event)}\n\n".encode() for event in events), b""]:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def do_GET(self) -> None:
        base, is_card, _ = self.path.partition("/.well-known/agent-card.json")
        url = f"http://{self.headers['Host']}{base}"
        card = {
            "name": "stand-in",
            "supportedInterfaces": [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
            "capabilities": {"streaming": base.endswith("/streaming")},
        }
        self.answer(*((card, 200) if is_card else (None, 405)))

    def do_DELETE(self) -> None:
        self.answer(None)

    def do_POST(self) -> None:
        call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        _, count, service, *_ = self.path.split("/")
        rows, id, rpc = int(count), uuid.uuid4().hex, {"jsonrpc": "2.0", "id": call.get("id")}
        match service:
            case "model" if call.get("stream"):
                self.stream(chunks(call, rows))
            case "model":
                self.answer(model(call))
            case "actions":
                events = [{"event": "slot", "name": "found", "value": data(rows)}]
                self.answer({"events": events, "responses": [{"text": FOUND}]})
            case "streaming":
                self.stream([{**rpc, "result": {"task": task(id, it)}} for it in (None, rows)])
            case "polled" if call["method"] == "GetTask":
                self.answer({**rpc, "result": task(call["params"]["id"], rows)})
            case "polled":
                self.answer({**rpc, "result": {"task": task(id, None)}})
            case _ if "id" not in call:
                self.answer(None, 202)
            case _:
                session = id if call["method"] == "initialize" else ""
                self.answer({**rpc, "result": mcp(call, rows, service == "sessions")}, session=session)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client may hang up once it has its answer."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


if __name__ == "__main__":
    Server(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
