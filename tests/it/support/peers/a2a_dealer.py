"""A car dealer that asks two questions, on whichever a2a-sdk is installed: 0.3 or 1.x.

Usage: a2a_dealer.py streaming|plain
"""

import asyncio
import socket
import sys
from collections import Counter
from importlib.metadata import version

import uvicorn
from a2a import types
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater

if version("a2a-sdk").startswith("0."):
    from a2a.server.apps import A2AStarletteApplication
    from a2a.utils import get_data_parts, new_task

    WORKING = types.TaskState.working

    def text_part(text):
        return types.Part(types.TextPart(text=text))

    def data_part(data):
        return types.Part(types.DataPart(data=data))

    def application(url, about):
        handler = DefaultRequestHandler(Dealer(), InMemoryTaskStore())
        return A2AStarletteApplication(types.AgentCard(url=url, **about), handler).build()

else:
    from a2a.helpers import get_data_parts
    from a2a.helpers import new_data_part as data_part
    from a2a.helpers import new_task_from_user_message as new_task
    from a2a.helpers import new_text_part as text_part
    from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
    from starlette.applications import Starlette

    WORKING = types.TaskState.TASK_STATE_WORKING

    def application(url, about):
        interface = types.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        card = types.AgentCard(supported_interfaces=[interface], **about)
        handler = DefaultRequestHandler(Dealer(), InMemoryTaskStore(), card)
        return Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])


class Dealer(AgentExecutor):
    def __init__(self):
        self.turns = Counter()

    async def execute(self, context, event_queue):
        task = context.current_task
        if task is None:
            task = new_task(context.message)
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        self.turns[task.id] += 1

        def saying(text):
            return updater.new_agent_message([text_part(text)])

        await updater.update_status(WORKING, saying("Checking the stock"))
        # Long enough for a client that does not wait to have to poll.
        await asyncio.sleep(0.1)
        match self.turns[task.id]:
            case 1:
                await updater.requires_input(saying("Which ZIP code?"))
            case 2:
                model = next(iter(get_data_parts(context.message.parts)), {}).get("model", "car")
                offer = {"price": 31000, "zip": int(context.get_user_input())}
                await updater.add_artifact([text_part("I have a ")], "offer")
                await updater.add_artifact([text_part(f"{model}."), data_part(offer)], "offer", append=True)
                await updater.requires_input(saying("Reserve it?"))
            case _:
                await updater.add_artifact([text_part("Reserved.")], "receipt")
                await updater.complete(saying("Reserved."))

    async def cancel(self, context, event_queue):
        print("Cancelled a task", flush=True)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def main():
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    about = {
        "name": "Dealer",
        "description": "Reserves cars.",
        "version": "1.0.0",
        "capabilities": types.AgentCapabilities(streaming=sys.argv[1] == "streaming"),
        "default_input_modes": ["text/plain"],
        "default_output_modes": ["text/plain"],
        "skills": [types.AgentSkill(id="reserve", name="Reserve", description="Reserves a car.", tags=["cars"])],
    }
    server = uvicorn.Server(uvicorn.Config(application(url, about), log_level="warning"))
    print(f"Listening on {url}", flush=True)
    server.run(sockets=[listener])


main()
