#!/usr/bin/env python3
"""Times every way into baton on small and large inputs, and prints Markdown. It needs Linux and a release build."""

import argparse
import json
import re
import resource
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

import projects
from callers import A2a, AgUi, SocketIo, bridge
from servers import BATON, HERE, Server, baton, baton_on, cpu_seconds, scratch, serve
from stand_ins import FOUND
from wrk import Script, transfer

SPELLS, SECONDS = 3, 0.1
LISTED = 20
Say = Callable[[str, str, str], float]


@dataclass
class Input:
    name: str
    flows: int = 0
    earlier_turns: int = 0
    message: str = "Ada"
    result_rows: int = 1


SMALL = Input("Small")
INPUTS = [
    SMALL,
    Input("500 flows", flows=500),
    Input("After 1,000 turns", earlier_turns=1000),
    Input("Large data", message=" ".join(["Ada Lovelace"] * 4000), result_rows=1000),
]


@dataclass
class Work:
    run: Callable[[], list[float]]
    """Does some operations, and gives the seconds that each took."""
    cpu_seconds: Callable[[], float]


@dataclass
class Tally:
    cpu: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    def add_spell(self, work: Work, seconds: float) -> None:
        waits: list[float] = []
        before, end = work.cpu_seconds(), time.monotonic() + seconds
        while time.monotonic() < end:
            waits += work.run()
        self.cpu.append((work.cpu_seconds() - before) / len(waits))
        self.waits += waits


def play(say: Say, script: Script, sender: str = "") -> list[float]:
    sender = sender or uuid.uuid4().hex
    return [say(sender, message, reply) for message, reply in script]


def turns(input: Input, pid: int, say: Say, script: Script) -> Work:
    sender = uuid.uuid4().hex if input.earlier_turns else ""
    for _ in range(input.earlier_turns // len(script)):
        play(say, script, sender)
    return Work(partial(play, say, script, sender), partial(cpu_seconds, pid))


def reading(server: Server, path: str, expected: str) -> Work:
    def run() -> list[float]:
        answer, took = server.request(path)
        if expected.encode() not in answer:
            sys.exit(f"{path} lacks {expected!r:.100}: {answer[:300]!r}")
        return [took]

    return Work(run, partial(cpu_seconds, server.process.pid))


def replaying(project: Path, script: Script, cases: int) -> Work:
    """An operation is one turn's share of a whole run of `baton test`, its start included."""
    steps = [step for message, reply in script for step in ({"user": message}, {"bot": reply})]
    file = project / f"tests/{cases}.yml"
    projects.write(file, {"test_cases": [{"test_case": f"case {it}", "steps": steps} for it in range(cases)]})

    def run(*flags: str) -> list[float]:
        began = time.perf_counter()
        command = [BATON, "test", str(project), str(file), "--no-model", "--no-embeddings", *flags]
        output = subprocess.run(command, capture_output=True, text=True)
        took, count = time.perf_counter() - began, cases * len(script)
        if output.returncode or not re.search(rf"\b{cases} passed", output.stdout):
            sys.exit(f"baton test failed: {output.stdout[-1000:]}{output.stderr[-1000:]}")
        return [took / count] * count

    run("--record")
    return Work(run, lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


def ways(input: Input, stand_ins: str, stack: ExitStack) -> Iterator[tuple[str, Callable[[], Work]]]:
    """Each way's name, and what prepares its work. A way is left out of an input that it has no use for."""
    project, stand_ins = Path(stack.enter_context(scratch())), f"{stand_ins}/{input.result_rows}"
    projects.add_calls(project, stand_ins)
    projects.add_picking(project, max(3, input.result_rows))
    projects.add_transfers(project, input.flows)
    flags = ["--no-embeddings", "--enable-api", "--log=baton=error", f"--model-url={stand_ins}/model"]
    server = stack.enter_context(baton_on(project, *flags))
    served, script = partial(turns, input, server.process.pid), transfer(input.message, "5")

    def bridged(agent: str, script: Script) -> Work:
        client = stack.enter_context(bridge(agent))
        return turns(input, client.process.pid, client.say, script)

    def calling(flow: str) -> Callable[[], Work]:
        return partial(served, server.say, [(f"/{flow}", FOUND)])

    def inspecting(path: str, expected: str) -> Work:
        sender, cursor = uuid.uuid4().hex, 0
        for _ in range(max(1, input.earlier_turns // len(script))):
            play(server.say, script, sender)
        if "{latest}" in path:
            cursor = json.loads(server.request(f"/page/conversations/{sender}")[0])[-1]["start"]
        return reading(server, path.format(id=sender, latest=cursor), expected)

    def listing() -> Work:
        senders = [uuid.uuid4().hex for _ in range(LISTED)]
        for sender in senders:
            play(server.say, script, sender)
        return reading(server, "/page/inspector/conversations", senders[-1])

    yield "REST", lambda: served(server.say, script)
    yield "Socket.IO", lambda: served(SocketIo(server).say, script)
    yield "AG-UI", lambda: served(AgUi(server).say, script)
    yield "A2A", lambda: served(A2a(server, "SendMessage").say, script)
    yield "A2A, streamed", lambda: served(A2a(server, "SendStreamingMessage").say, script)
    yield "Bridge to a project", lambda: bridged(str(project), script)
    if not input.flows and not input.earlier_turns:
        yield "Bridge to a URL", lambda: bridged(f"{stand_ins}/streaming", [(input.message, FOUND)])
    yield "Turn with a model call", lambda: served(server.say, [(f"hello from {input.message}", projects.GREETING)])
    picking = [("/list", "Pick one."), ("ok, I'll take the second one", "Picked Thing 1 in blue.")]
    yield "A suggestion, and a pick in words", lambda: served(server.say, picking)
    yield "Turn with a custom action", calling("action")
    yield "Turn with a tool call", calling("tool")
    yield "Turn with a tool call in an MCP session", calling("session_tool")
    yield "Turn with an MCP agent", calling("looping")
    streamed = [("/looping", FOUND + " more" * input.result_rows)]
    if not input.earlier_turns:
        yield "The same, streamed over AG-UI", lambda: served(AgUi(server).say, streamed)
    yield "Turn with an A2A agent that streams", calling("streaming")
    if input is SMALL:
        yield "Turn with an A2A agent that is polled", calling("polled")

    tested = [*script, ("/tool", FOUND)]
    cases = 1 if input.earlier_turns else 20
    yield "`baton test`", lambda: replaying(project, tested * max(1, input.earlier_turns // len(tested)), cases)
    if input is SMALL:
        yield "`baton test`, 2,000 cases", lambda: replaying(project, tested, 2000)

    route, done = "/page/inspector/conversations", "Done. Sent 5"
    yield "Inspector: open a conversation", partial(inspecting, route + "/{id}", done)
    yield "Inspector: its latest turn", partial(inspecting, route + "/{id}?from={latest}", done)
    yield "Inspector: save it as a test", partial(inspecting, route + "/{id}/test", "utter_done")
    if not input.earlier_turns:
        yield f"Inspector: list {LISTED} conversations", listing
    yield "Tracker, with its events", partial(inspecting, "/conversations/{id}/tracker", done)


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def measure(work: Work, plain: Work) -> tuple[str, str]:
    """CPU time and latency. The two take turns, so that the machine's moods fall on both."""
    own, usual = Tally(), Tally()
    work.run()
    for _ in range(SPELLS):
        usual.add_spell(plain, SECONDS / 2)
        own.add_spell(work, SECONDS)

    def cell(own: list[float], usual: list[float]) -> str:
        return f"{figure(median(own) * 1000)} ({figure(median(own) / median(usual))}×)"

    return cell(own.cpu, usual.cpu), cell(own.waits, usual.waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regular expression for the rows to measure")
    only = re.compile(parser.parse_args().only)
    rows: dict[str, dict[str, tuple[str, str]]] = {}
    with serve(lambda port, _: [sys.executable, str(HERE / "stand_ins.py"), str(port)]) as stand_ins, baton() as rest:
        plain = turns(SMALL, rest.process.pid, rest.say, transfer("Ada", "5"))
        for input in INPUTS:
            with ExitStack() as stack:
                for name, prepare in ways(input, f"http://127.0.0.1:{stand_ins.port}", stack):
                    if only.search(name):
                        print(f"{input.name}: {name}", file=sys.stderr)
                        rows.setdefault(name, {})[input.name] = measure(prepare(), plain)
    for index, title in enumerate(["CPU, ms", "Latency, ms"]):
        print(f"\n| {title} | {' | '.join(input.name for input in INPUTS)} |\n|---{'|--:' * len(INPUTS)}|")
        for name, cells in rows.items():
            print(f"| {name} | {' | '.join(cells[it.name][index] if it.name in cells else '' for it in INPUTS)} |")


if __name__ == "__main__":
    main()
