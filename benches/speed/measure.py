"""The measurements behind docs/performance.md. Start it through ./run."""

import argparse
import os
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from statistics import median

import chart
from servers import BATON, HERE, Server, baton, langgraph, slow_model
from wrk import TRANSFER, Result, load

ROUNDS, SECONDS = 3, 5
FILLED = [tuple(text.replace("<recipient>", "Ada").replace("<amount>", "5") for text in turn) for turn in TRANSFER]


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
    for name, rate in medians.items():
        print(f"{name}: {rate:,.0f} turns/s, {rate / medians['LangGraph, SQLite']:.1f} times LangGraph")
    own_p99, peer_p99 = median(it[0].p99_ms for it in rounds), median(it[3].p99_ms for it in rounds)
    print(f"p99: {own_p99:.1f} ms against {peer_p99:.0f} ms. Commits per turn on PostgreSQL: {rounds[0][2][1]:.2f}")
    (HERE.parents[1] / "docs/throughput.svg").write_text(chart.bars(medians))


def latency() -> None:
    rounds = [(warm_load(baton(), 1).median_ms, warm_load(langgraph(), 1).median_ms) for _ in range(ROUNDS)]
    own, peer = map(median, zip(*rounds, strict=True))
    print(f"Median latency, one conversation: {own:.2f} ms against {peer:.2f} ms, {own / peer:.2f} of it")


def long_conversation() -> None:
    with baton() as server:

        def transfer(sender: str) -> float:
            return sum(server.say(sender, *turn) for turn in FILLED)

        for turns in (2500, 5000):
            for _ in range(2500 // len(FILLED)):
                transfer("long")
            with closing(sqlite3.connect(server.dir / "db")) as store:
                [(size,)] = store.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            print(f"Stored after {turns:,} turns: {size / turns:,.0f} bytes a turn")
        # In alternation, so that the disk's moods fall on both. Sums, so that snapshots count.
        early, late = 0.0, 0.0
        for number in range(200):
            early += [transfer(f"short-{number}") for _ in range(3)][-1]
            late += transfer("long")
        print(f"Turns 5,001 to 5,800 cost {late / early:.2f} times as much as turns 9 to 12")


def memory() -> None:
    with baton() as server:
        load(server.port, 32, SECONDS)
        for total, more in ((100_000, 100_000), (1_000_000, 900_000)):
            load(server.port, 32, 3600, more, TRANSFER[:1])
            now, peak = server.mebibytes("VmRSS"), server.mebibytes("VmHWM")
            print(f"Memory after {total:,} conversations: {now:.0f} MiB, and {peak:.0f} MiB at the peak")


def waiting() -> None:
    with slow_model() as model, baton(f"--model-url=http://127.0.0.1:{model.port}/v1") as server:
        result = load(server.port, 2000, 15, script=[("I would like to send some money", TRANSFER[0][1])])
        print(f"2,000 conversations on a 1 s model: {result.turns:,} turns, all answered,", end=" ")
        print(f"median {result.median_ms:,.0f} ms, p99 {result.p99_ms:,.0f} ms")


def start() -> None:
    def first_reply() -> float:
        began = time.perf_counter()
        with baton() as server:
            server.say("first", *FILLED[0])
            return time.perf_counter() - began

    print(f"Start to first reply: {median(first_reply() for _ in range(15)) * 1000:.0f} ms")


def check() -> None:
    def seconds(flows: int) -> float:
        flow = (HERE / "transfer/flows/transfer.yml").read_text()
        with tempfile.TemporaryDirectory() as dir:
            Path(dir, "flows").mkdir()
            for number in range(flows):
                copy = flow
                for name in ("transfer", "recipient", "amount", "confirmed", "utter_done", "utter_cancelled"):
                    copy = copy.replace(name, f"{name}_{number}")
                Path(dir, f"flows/{number}.yml").write_text(copy)
            times = []
            for _ in range(5):
                began = time.perf_counter()
                subprocess.run([BATON, "check", dir], check=True, capture_output=True)
                times.append(time.perf_counter() - began)
            return median(times)

    few, many = seconds(500), seconds(5000)
    print(f"check: {few * 1000:.0f} ms for 500 flows, {many * 1000:.0f} ms for 5,000, {many / few:.1f} times as long")


if __name__ == "__main__":
    measures = {it.__name__: it for it in (throughput, latency, long_conversation, memory, waiting, start, check)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(measures)}; all by default")
    names = parser.parse_args().names or list(measures)
    if unknown := set(names) - set(measures):
        parser.error(f"there is no measurement {', '.join(unknown)}")
    for name in names:
        measures[name]()
