"""Typed requests on LangGraph, behind the same REST channel, in the SQLite file that PEER_DB names.

It embeds with all-MiniLM-L6-v2 as int8 in ONNX Runtime, from the folder that PEER_MODEL names, and starts the flow
whose examples are nearest on average. Each turn is stored before it is answered.
"""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypedDict

# Its threads would only spin beside those that embed.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import onnxruntime
import yaml
from fastapi import FastAPI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, StateGraph
from tokenizers import Tokenizer

from app import Incoming, Outgoing

MODEL = Path(os.environ["PEER_MODEL"])
FLOWS = yaml.safe_load((Path(__file__).parents[1] / "typed/flows/bank.yml").read_text())["flows"]

tokenizer = Tokenizer.from_file(str(MODEL / "tokenizer.json"))
tokenizer.no_padding()
options = onnxruntime.SessionOptions()
# Messages are embedded side by side, each on one thread.
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(MODEL / "model_quantized.onnx", options)


def embed(text: str) -> Any:
    ids = np.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, inputs)[0][0].mean(0)
    return mean / np.linalg.norm(mean)


CENTRES = np.array([np.mean([embed(text) for text in flow["examples"]], 0) for flow in FLOWS.values()])


class State(TypedDict, total=False):
    message: str
    reply: str


async def choose(state: State) -> State:
    scores = CENTRES @ await asyncio.to_thread(embed, state["message"])
    return {"reply": f"={list(FLOWS)[scores.argmax()]}"}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with AsyncSqliteSaver.from_conn_string(os.environ["PEER_DB"]) as saver:
        await saver.setup()
        app.state.graph = StateGraph(State).add_node(choose).add_edge(START, "choose").compile(checkpointer=saver)
        yield


app = FastAPI(lifespan=lifespan)


@app.post("/webhooks/rest/webhook")
async def webhook(body: Incoming) -> list[Outgoing]:
    config = {"configurable": {"thread_id": body.sender}}
    state = await app.state.graph.ainvoke({"message": body.message}, config, durability="exit")
    return [Outgoing(recipient_id=body.sender, text=state["reply"])]
