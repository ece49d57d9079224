"""The measurements behind docs/performance.md, each printed as rows of its table. Start it through ./run."""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from statistics import median

import chart
import projects
from servers import BATON, HERE, ROOT, Server, baton, baton_on, cpu_seconds, langgraph, slow_model
from wrk import TRANSFER, WEBHOOK, Result, load, transfer, typed_load

ROUNDS, SECONDS = 3, 5
FILLED = transfer("Ada", "5")


def row(measure: str, own: str, comparison: str = "") -> None:
    print(f"| {measure} | {own} | {comparison} |", flush=True)


def warm_load(starting: AbstractContextManager[Server], conversations: int) -> Result:
    with starting as server:
        load(server.port, 1, 1)
        return load(server.port, conversations, SECONDS)


def on_postgres(replicas: int) -> tuple[float, float]:
    """Turns per second, and commits per turn. Each replica has an equal share of the conversations."""
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        store = f"{os.environ['BATON_TEST_POSTGRES']}/postgres"
        servers = [stack.enter_context(baton(store=store)) for _ in range(replicas)]
        results = list(pool.map(lambda server: load(server.port, 32 // replicas, SECONDS), servers))
        commits = servers[0].metric("baton_commits_total") / servers[0].metric("baton_turns_total")
        return sum(result.turns_per_second for result in results), commits


def throughput() -> None:
    rounds = [
        (warm_load(baton(), 32), on_postgres(1), on_postgres(2), warm_load(langgraph(), 32)) for _ in range(ROUNDS)
    ]
    rates = {
        "baton, SQLite": [own.turns_per_second for own, *_ in rounds],
        "baton, PostgreSQL, one replica": [one[0] for _, one, *_ in rounds],
        "baton, PostgreSQL, two replicas": [two[0] for _, _, two, _ in rounds],
        "LangGraph, SQLite": [peer.turns_per_second for *_, peer in rounds],
    }
    medians = {name: median(figures) for name, figures in rates.items()}
    own, one, two, peer = medians.values()
    own_p99, peer_p99 = median(it[0].p99_ms for it in rounds), median(it[3].p99_ms for it in rounds)
    row(
        "Button presses a second at 32 conversations, on SQLite",
        f"{own:,.0f}, with a p99 of {own_p99:.1f} ms",
        f"LangGraph: {peer:,.0f}, with a p99 of {peer_p99:.0f} ms. **{own / peer:.0f} times.**",
    )
    commits = f"{one:,.0f}, at {rounds[0][2][1]:.2f} commits a turn"
    row("The same on PostgreSQL, with one replica", commits, f"{one / peer:.0f} times LangGraph on SQLite")
    row("The same, with two replicas on the same cores", f"{two:,.0f}", f"{two / peer:.0f} times")
    (ROOT / "docs/throughput.svg").write_text(chart.bars(medians))


def typed_round(starting: AbstractContextManager[Server]) -> list[float]:
    """Turns per second, p99, CPU ms a turn, a lone message's ms, MiB, and the shares that were right and wrong."""
    messages = HERE / "typed/messages.tsv"
    with starting as server:
        texts = [line.partition("\t")[2] for line in messages.read_text().splitlines()]
        lone = median(server.request(WEBHOOK, {"sender": text, "message": text})[1] for text in texts)
        if "Matching: by words" in (server.dir / "output").read_text():
            sys.exit("baton has no embedding model")
        before = cpu_seconds(server.process.pid)
        it = typed_load(server.port, 32, SECONDS, messages)
        cpu = (cpu_seconds(server.process.pid) - before) / it.turns
        return [it.turns_per_second, it.p99_ms, cpu * 1000, lone * 1000, server.mebibytes("VmRSS"), it.right, it.wrong]


def typed() -> None:
    rounds = [
        (typed_round(baton_on(HERE / "typed", "--no-model")), typed_round(langgraph("typed_app")))
        for _ in range(ROUNDS)
    ]
    own, peer = ([median(figures) for figures in zip(*side, strict=True)] for side in zip(*rounds, strict=True))
    for measure, wording, verdict in [
        (
            "Typed requests a second at 32 conversations, on SQLite",
            "{0:,.0f}, with a p99 of {1:.0f} ms",
            f". **{own[0] / peer[0]:.1f} times.**",
        ),
        ("CPU time for a typed request, and memory", "{2:.2f} ms, {4:.0f} MiB", ""),
        ("Median latency of a lone typed request", "{3:.1f} ms", ""),
        ("Typed requests that started the right flow, and a wrong one", "{5:.0%} and {6:.0%}", ""),
    ]:
        row(measure, wording.format(*own), f"LangGraph: {wording.format(*peer)}{verdict}")


def latency() -> None:
    rounds = [(warm_load(baton(), 1).median_ms, warm_load(langgraph(), 1).median_ms) for _ in range(ROUNDS)]
    own, peer = map(median, zip(*rounds, strict=True))
    row("Median latency of a lone button press", f"{own:.2f} ms", f"LangGraph: {peer:.1f} ms")


def long_conversation() -> None:
    with baton() as server:

        def pay(sender: str) -> float:
            return sum(server.say(sender, *turn) for turn in FILLED)

        for turns in (2500, 5000):
            for _ in range(2500 // len(FILLED)):
                pay("long")
            with closing(sqlite3.connect(server.dir / "db")) as store:
                [(size,)] = store.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            row(f"Stored after {turns:,} turns", f"{size / turns / 1000:.1f} KB a turn")
        # In alternation, so that the disk's moods fall on both. Sums, so that snapshots count.
        early, late = 0.0, 0.0
        for number in range(200):
            early += [pay(f"short-{number}") for _ in range(3)][-1]
            late += pay("long")
        row("The cost of a turn after 5,000 in one conversation", f"{late / early:.2f} times that of turn 10")


def memory() -> None:
    with baton() as server:
        load(server.port, 32, SECONDS)
        for total, more in ((100_000, 100_000), (1_000_000, 900_000)):
            load(server.port, 32, 3600, more, TRANSFER[:1])
            row(f"Peak memory through {total:,} conversations", f"{server.mebibytes('VmHWM'):.0f} MiB")


def waiting() -> None:
    with slow_model() as model, baton(f"--model-url=http://127.0.0.1:{model.port}/v1") as server:
        result = load(server.port, 2000, 15, script=[("I would like to send some money", TRANSFER[0][1])])
        waits = f"All answered. Median {result.median_ms / 1000:.2f} s, p99 {result.p99_ms / 1000:.2f} s."
        row("2,000 conversations at once, on a model that takes 1 s", waits)


def start() -> None:
    def first_reply() -> float:
        began = time.perf_counter()
        with baton() as server:
            server.say("first", *FILLED[0])
            return time.perf_counter() - began

    row("Start to first reply", f"{median(first_reply() for _ in range(15)) * 1000:.0f} ms")


def check() -> None:
    def seconds(flows: int) -> float:
        with tempfile.TemporaryDirectory() as dir:
            projects.add_transfers(Path(dir), flows)
            times = []
            for _ in range(5):
                began = time.perf_counter()
                subprocess.run([BATON, "check", dir], check=True, capture_output=True)
                times.append(time.perf_counter() - began)
            return median(times)

    few, many = seconds(500), seconds(5000)
    row("`baton check` on 500 flows, and on 5,000", f"{few:.2f} s and {many:.2f} s", f"{many / few:.1f} times as long")


if __name__ == "__main__":
    measures = {
        it.__name__: it for it in (throughput, typed, latency, long_conversation, memory, waiting, start, check)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(measures)}; all by default")
    names = parser.parse_args().names or list(measures)
    if unknown := set(names) - set(measures):
        parser.error(f"there is no measurement {', '.join(unknown)}")
    for name in names:
        measures[name]()
