"""Holds one conversation with an A2A agent, on whichever a2a-sdk is installed: 0.3 or 1.x.

Usage: a2a_customer.py URL streaming|plain|polling MESSAGE...

A message that starts with a brace goes as a data part, and CANCEL cancels the open task. The output
is a JSON list of the task as it stood after each one.
"""

import asyncio
import json
import sys
from importlib.metadata import version
from typing import Any
from uuid import uuid4

from a2a import types
from a2a.client import ClientConfig

Json = dict[str, Any]

if version("a2a-sdk").startswith("0."):
    from a2a.client import ClientFactory

    connect = ClientFactory.connect

    async def send(client: Any, message: Json) -> Json:
        async for task, _ in client.send_message(types.Message(role="user", **message)):
            latest = task
        return plain(latest)

    def plain(task: Any) -> Json:
        return task.model_dump(mode="json", exclude_none=True)

    Get, Cancel = types.TaskQueryParams, types.TaskIdParams

else:
    from a2a.client import create_client as connect
    from google.protobuf.json_format import MessageToDict as plain
    from google.protobuf.json_format import ParseDict

    async def send(client: Any, message: Json) -> Json:
        request = ParseDict({"message": {"role": "ROLE_USER", **message}}, types.SendMessageRequest())
        async for event in client.send_message(request):
            if event.HasField("task"):
                task = event.task
            elif event.HasField("status_update"):
                task.status.CopyFrom(event.status_update.status)
            else:
                task.artifacts.append(event.artifact_update.artifact)
        return plain(task)

    Get, Cancel = types.GetTaskRequest, types.CancelTaskRequest


def is_in(task: Json, state: str) -> bool:
    return task["status"]["state"].lower().replace("_", "-").endswith(state)


async def main(url: str, mode: str, *lines: str) -> None:
    client = await connect(url, ClientConfig(streaming=mode == "streaming", polling=mode == "polling"))
    tasks: list[Json] = []
    for line in lines:
        if line == "CANCEL":
            tasks.append(plain(await client.cancel_task(Cancel(id=tasks[-1]["id"]))))
            continue
        part = {"data": json.loads(line)} if line.startswith("{") else {"text": line}
        message = {"messageId": str(uuid4()), "parts": [part]}
        if tasks:
            message["contextId"] = tasks[-1]["contextId"]
            if is_in(tasks[-1], "input-required"):
                message["taskId"] = tasks[-1]["id"]
        task = await send(client, message)
        while mode == "polling" and is_in(task, "working"):
            await asyncio.sleep(0.05)
            task = plain(await client.get_task(Get(id=task["id"])))
        tasks.append(task)
    print(json.dumps(tasks))


asyncio.run(main(*sys.argv[1:]))
