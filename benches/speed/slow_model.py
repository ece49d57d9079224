"""A stand-in for a model that takes one second to start the transfer flow. Usage: slow_model.py PORT"""

import asyncio
import json
import re
import sys

CHOICE = {"message": {"role": "assistant", "content": "start flow transfer"}, "finish_reason": "stop"}
BODY = json.dumps({"choices": [CHOICE]}).encode()
REPLY = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n%s" % (len(BODY), BODY)
HEAD = re.compile(rb"content-length: (\d+).*?\r\n\r\n", re.IGNORECASE | re.DOTALL)


class Model(asyncio.Protocol):
    """A bare protocol, because a web framework would take the cores from what is being measured."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self.write = transport.write
        self.request = b""

    def data_received(self, data: bytes) -> None:
        self.request += data
        head = HEAD.search(self.request)
        if head and len(self.request) >= head.end() + int(head[1]):
            self.request = b""
            asyncio.get_running_loop().call_later(1, self.write, REPLY)


async def main() -> None:
    server = await asyncio.get_running_loop().create_server(Model, "127.0.0.1", int(sys.argv[1]), backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
