"""Closed-loop load through wrk, with every reply checked."""

import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

WEBHOOK = "/webhooks/rest/webhook"
# Each message with the only reply that is right. wrk.lua fills in <recipient> and <amount>.
Script = list[tuple[str, str]]
TRANSFER: Script = [
    ("/transfer", "Who should receive the money?"),
    ("/SetSlots(recipient=<recipient>)", "How much do you want to send?"),
    ("/SetSlots(amount=<amount>)", "Send <amount> to <recipient>?"),
    ("/SetSlots(confirmed=true)", "Done. Sent <amount> to <recipient>."),
]


@dataclass
class Result:
    turns: int
    turns_per_second: float
    median_ms: float
    p99_ms: float


def load(port: int, conversations: int, seconds: int, turns: int = 10**9, script: Script = TRANSFER) -> Result:
    """Keeps that many conversations going until the time is up or the turns are done."""
    command = ["wrk", "-t1", f"-c{conversations}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", str(Path(__file__).with_suffix(".lua")), f"http://127.0.0.1:{port}{WEBHOOK}", "--"]
    command += [uuid.uuid4().hex[:12] + "-", str(turns)]
    command += [message for message, _ in script] + [reply for _, reply in script]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = dict(line.partition(" ")[::2] for line in output.splitlines())
    good, bad, elapsed, median, p99 = map(float, lines["RESULT"].split())
    if bad or not good:
        raise SystemExit(f"{bad:.0f} turns failed and {good:.0f} were answered: {lines['SAMPLE']}")
    return Result(int(good), good / elapsed, median, p99)
