"""The transfer flow on LangGraph, behind the same REST channel, in the SQLite file that PEER_DB names.

It is set up the fastest way that still stores every turn before replying: one checkpoint a turn, and
no transcript.
"""

import asyncio
import os
import re
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypedDict

from fastapi import FastAPI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel

QUESTIONS = {
    "recipient": "Who should receive the money?",
    "amount": "How much do you want to send?",
    "confirmed": "Send {amount} to {recipient}?",
}
SET_SLOTS = re.compile(r"/SetSlots\((.*)\)")


class State(TypedDict, total=False):
    recipient: str | None
    amount: str | None
    confirmed: str | None
    reply: str


def parse_slots(message: str) -> dict[str, str]:
    match = SET_SLOTS.fullmatch(message)
    pairs = (pair.partition("=") for pair in match[1].split(",")) if match else ()
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in QUESTIONS}


# Nodes are async so that LangGraph does not hand them to a thread pool.
async def begin(state: State) -> State:
    return {"recipient": None, "amount": None, "confirmed": None}


def ask(slot: str) -> Callable[[State], Awaitable[Any]]:
    async def node(state: State) -> Any:
        update = parse_slots(interrupt(QUESTIONS[slot].format_map(state)))
        known = {**state, **update}
        goto = next((f"ask_{name}" for name in QUESTIONS if known[name] is None), "finish")
        return Command(update=update, goto=goto)

    return node


async def finish(state: State) -> State:
    done = state["confirmed"] == "true"
    return {"reply": "Done. Sent {amount} to {recipient}.".format_map(state) if done else "Cancelled."}


builder: Any = StateGraph(State)
builder.add_node(begin)
builder.add_node(finish)
for question in QUESTIONS:
    builder.add_node(f"ask_{question}", ask(question))
builder.add_edge(START, "begin")
builder.add_edge("begin", "ask_recipient")
builder.add_edge("finish", END)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with AsyncSqliteSaver.from_conn_string(os.environ["PEER_DB"]) as saver:
        await saver.setup()
        app.state.graph = builder.compile(checkpointer=saver)
        yield


app = FastAPI(lifespan=lifespan)
# LangGraph does not keep one sender's turns in order by itself.
locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()


class Incoming(BaseModel):
    sender: str
    message: str


class Outgoing(BaseModel):
    recipient_id: str
    text: str


@app.post("/webhooks/rest/webhook")
async def webhook(body: Incoming) -> list[Outgoing]:
    # The payload says whether to start or resume, which saves reading the state first.
    run: Any = {"reply": ""} if body.message == "/transfer" else Command(resume=body.message)
    config = {"configurable": {"thread_id": body.sender}}
    async with locks.setdefault(body.sender, asyncio.Lock()):
        updates = await app.state.graph.ainvoke(run, config, stream_mode="updates", durability="exit")
    text = "No transfer is in progress."
    for update in updates:
        if "__interrupt__" in update:
            text = update["__interrupt__"][0].value
        elif "finish" in update:
            text = update["finish"]["reply"]
    return [Outgoing(recipient_id=body.sender, text=text)]
