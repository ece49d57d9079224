"""A restaurant on the official Python MCP SDK, 1.x or 2.x. Its argument is `stdio` or `http`."""

import socket
import sys
from importlib.metadata import version
from typing import Annotated, Literal

import uvicorn
from pydantic import BaseModel, Field


class Party(BaseModel):
    size: int = Field(description="How many people?", ge=1, le=8)
    seating: Literal["terrace", "indoors"] = Field(description="Where would you like to sit?")


class Booking(BaseModel):
    summary: str


class Hours(BaseModel):
    opens: str


def book(name: str, party: Party) -> Booking:
    return Booking(summary=f"{name}, {party.size}, {party.seating}")


if version("mcp").startswith("1."):
    from mcp.server.fastmcp import Context, FastMCP

    server = FastMCP("restaurant")

    class PlainParty(Party):
        """1.x takes only primitive annotations."""

        seating: str = Field(
            description="Where would you like to sit?", json_schema_extra={"enum": ["terrace", "indoors"]}
        )

    @server.tool()
    async def book_table(name: str, ctx: Context) -> Booking:
        """Books a table."""
        answer = await ctx.elicit("A few details, please.", PlainParty)
        if answer.action != "accept":
            raise ValueError("no details were given")
        return book(name, answer.data)

else:
    from mcp.server.mcpserver import Elicit, MCPServer, Resolve

    server = MCPServer("restaurant")

    def ask_for_party() -> Elicit[Party]:
        return Elicit("A few details, please.", Party)

    @server.tool()
    def book_table(name: str, party: Annotated[Party, Resolve(ask_for_party)]) -> Booking:
        """Books a table."""
        return book(name, party)


@server.tool()
def opening_hours() -> Hours:
    """Says when the restaurant opens."""
    return Hours(opens="noon")


if sys.argv[1] == "stdio":
    server.run()
else:
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"Listening on http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="warning")).run([listener])
