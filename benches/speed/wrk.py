"""Closed-loop load through wrk, with every reply checked."""

import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

WEBHOOK = "/webhooks/rest/webhook"
# Each message with the only reply that is right.
Script = list[tuple[str, str]]


def transfer(recipient: str, amount: str) -> Script:
    return [
        ("/transfer", "Who should receive the money?"),
        (f"/SetSlots(recipient={recipient})", "How much do you want to send?"),
        (f"/SetSlots(amount={amount})", f"Send {amount} to {recipient}?"),
        ("/SetSlots(confirmed=true)", f"Done. Sent {amount} to {recipient}."),
    ]


# wrk.lua fills these in.
TRANSFER = transfer("<recipient>", "<amount>")


@dataclass
class Result:
    turns: int
    turns_per_second: float
    median_ms: float
    p99_ms: float


@dataclass
class TypedResult:
    turns: int
    turns_per_second: float
    p99_ms: float
    right: float
    """The share of messages that started their flow. The rest started another, or got a question."""
    wrong: float


def run(script: str, port: int, connections: int, seconds: int, arguments: list[str]) -> dict[str, str]:
    """What it printed, by each line's first word."""
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", str(Path(__file__).with_name(script)), f"http://127.0.0.1:{port}{WEBHOOK}", "--", *arguments]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return dict(line.partition(" ")[::2] for line in output.splitlines())


def typed_load(port: int, connections: int, seconds: int, messages: Path) -> TypedResult:
    """Each line of `messages` has a flow, a tab and a request for it."""
    lines = run("typed.lua", port, connections, seconds, [str(messages)])
    right, wrong, unsure, failed, elapsed, p99 = map(float, lines["RESULT"].split())
    turns = right + wrong + unsure
    if failed or right <= turns / 2:
        raise SystemExit(f"{failed:.0f} turns failed, and {right:.0f} of {turns:.0f} started the right flow")
    return TypedResult(int(turns), turns / elapsed, p99, right / turns, wrong / turns)


def load(port: int, conversations: int, seconds: int, turns: int = 10**9, script: Script = TRANSFER) -> Result:
    """Keeps that many conversations going until the time is up or the turns are done."""
    arguments = [uuid.uuid4().hex[:12] + "-", str(turns)]
    arguments += [message for message, _ in script] + [reply for _, reply in script]
    lines = run("wrk.lua", port, conversations, seconds, arguments)
    good, bad, elapsed, median, p99 = map(float, lines["RESULT"].split())
    if bad or not good:
        raise SystemExit(f"{bad:.0f} turns failed and {good:.0f} were answered: {lines['SAMPLE']}")
    return Result(int(good), good / elapsed, median, p99)
