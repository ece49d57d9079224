"""Writes the projects that are too large or too repetitive to keep. JSON is YAML."""

import json
from pathlib import Path

from servers import HERE

TRANSFER = (HERE / "transfer/flows/transfer.yml").read_text()
GREETING = "Hello."


def write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))


def add_transfers(project: Path, count: int) -> None:
    """Each copy has its own three slots and five responses."""
    for number in range(count):
        copy = TRANSFER
        for name in ("transfer", "recipient", "amount", "confirmed", "utter_done", "utter_cancelled"):
            copy = copy.replace(name, f"{name}_{number}")
        write(project / f"flows/{number}.yml", copy)


def add_picking(project: Path, count: int) -> None:
    """`/list` suggests a flow whose input is one of so many things."""
    things = [f"Thing {number} in blue" for number in range(count)]
    flows: dict[str, dict[str, object]] = {
        "list": {"steps": [{"action": "utter_suggestion"}]},
        "pick": {"inputs": ["thing"], "steps": [{"action": "utter_picked"}]},
    }
    for name, flow in flows.items():
        flow.update({"description": name, "nlu_trigger": [{"intent": name}], "run_pattern_completed": False})
    content = {
        "flows": flows,
        "intents": list(flows),
        "slots": {
            "things": {"type": "list", "initial_value": things},
            "thing": {"type": "text", "choices": {"from": "slots.things"}},
        },
        "responses": {
            "utter_suggestion": [{"text": "Pick one.", "buttons": [{"title": "Pick", "payload": "/pick"}]}],
            "utter_picked": [{"text": "Picked {thing}."}],
        },
    }
    write(project / "flows/picking.yml", content)


def add_calls(project: Path, stand_ins: str) -> None:
    """Adds the transfer, and a flow for each service of stand_ins.py, whose intent has the flow's name."""
    output = [{"slot": "found", "value": "result.structuredContent.summary"}]
    tool = {"call": "look_up", "mapping": {"input": [], "output": output}}
    steps: dict[str, list[object]] = {
        "greet": [{"action": "utter_greeting"}],
        "tool": [{**tool, "mcp_server": "stateless"}, {"action": "utter_found"}],
        "session_tool": [{**tool, "mcp_server": "sessions"}, {"action": "utter_found"}],
        "action": [{"action": "look_up"}],
        **{agent: [{"call": f"{agent}_agent"}] for agent in ("streaming", "polled", "looping")},
    }
    flows = {
        name: {"description": name, "nlu_trigger": [{"intent": name}], "run_pattern_completed": False, "steps": own}
        for name, own in steps.items()
    }
    domain = {
        "intents": list(flows),
        "actions": ["look_up"],
        "slots": {"found": {"type": "any"}},
        "responses": {"utter_greeting": [{"text": GREETING}], "utter_found": [{"text": "{found}"}]},
    }
    servers = [
        {"name": "stateless", "url": f"{stand_ins}/stateless"},
        {"name": "sessions", "url": f"{stand_ins}/sessions", "protocol_version": "2025-11-25"},
    ]
    generator = {"name": "CompactLLMCommandGenerator", "user_input": {"max_characters": -1}}
    files: dict[str, object] = {
        "flows/transfer.yml": TRANSFER,
        "flows/calls.yml": {"flows": flows, **domain},
        "config/config.yml": {"pipeline": [generator]},
        "config/credentials.yml": {"socketio": {"session_persistence": True}},
        "config/endpoints.yml": {"mcp_servers": servers, "action_endpoint": {"url": f"{stand_ins}/actions"}},
        "config/agents/looping.yml": {
            "agent": {"name": "looping_agent", "protocol": "mcp", "description": "Finds things."},
            "connections": {"mcp_servers": [{"name": "stateless"}]},
            "contract": {"slots": []},
        },
    }
    for name in ("streaming", "polled"):
        files[f"config/agents/{name}.yml"] = {
            "agent": {"name": f"{name}_agent", "protocol": "a2a", "description": "Finds things."},
            "configuration": {"agent_card": f"{stand_ins}/{name}"},
            "contract": {"slots": []},
        }
    for name, content in files.items():
        write(project / name, content)
