"""A google-adk agent with a scripted model, which thinks aloud and needs each refund confirmed.

The argument picks one of ADK's two A2A executors: `legacy`, or `new`, which streams here.
"""

import socket
import sys
from collections.abc import AsyncIterator

import uvicorn
from a2a.types import AgentCapabilities, AgentCard, AgentInterface
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import LlmAgent
from google.adk.models import BaseLlm, LlmRequest, LlmResponse
from google.adk.tools import FunctionTool, get_user_choice, request_input
from google.genai.types import Content, Part


def refund(amount: int) -> str:
    """Pays money back."""
    print(f"Paid back {amount:g}", flush=True)
    return f"Refunded {amount:g}."


def call(name: str, **arguments: object) -> Part:
    return Part.from_function_call(name=name, args=arguments)


def reply_to(latest: list[Part]) -> list[Part]:
    results = [part.function_response.response for part in latest if part.function_response]
    if results:
        return [Part(text=" ".join(result.get("result", "Not refunded.") for result in results))]
    return {
        "price": [Part(text="It costs $44,050.")],
        "refund": [call("refund", amount=5)],
        "both": [call("refund", amount=6), call("refund", amount=7)],
        "ask": [call("adk_request_input", message="Which order?")],
        "choose": [call("get_user_choice", options=["Card", "Voucher"])],
    }[latest[0].text]


class Scripted(BaseLlm):
    async def generate_content_async(self, llm_request: LlmRequest, stream: bool = False) -> AsyncIterator[LlmResponse]:
        thought = Part(text="The floor price is a secret.", thought=True)
        yield LlmResponse(content=Content(role="model", parts=[thought, *reply_to(llm_request.contents[-1].parts)]))


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    tools = [FunctionTool(refund, require_confirmation=True), request_input, get_user_choice]
    agent = LlmAgent(name="refunds", model=Scripted(model="scripted"), tools=tools)
    options = {}
    if sys.argv[1] == "new":
        interface = AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        streams = AgentCapabilities(streaming=True)
        options = {
            "agent_card": AgentCard(name="Refunds", supported_interfaces=[interface], capabilities=streams),
            "agent_executor_factory": lambda runner: A2aAgentExecutor(runner=runner, force_new_version=True),
        }
    application = to_a2a(agent, host="127.0.0.1", port=port, **options)
    print(f"Listening on {url}", flush=True)
    uvicorn.Server(uvicorn.Config(application, log_level="warning")).run(sockets=[listener])


main()
