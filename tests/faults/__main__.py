"""Kills, freezes and redeploys real baton processes under load, then checks that every promise held.

    cargo build && .ci/with-postgres python3 tests/faults

Exits 0 only if every fault count is zero.
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import audit
from bank import IN_DOUBT, PROJECT, Bank
from cluster import Cluster, Replica
from customer import Customer

LEASE_SECONDS = 2


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    built = Path(__file__).parents[2] / "target/debug/baton"
    parser.add_argument("--baton", default=os.environ.get("BATON_TEST_BINARY", built))
    parser.add_argument("--store", choices=["postgres", "sqlite"], help="default: both")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument(
        "--sabotage",
        action="store_true",
        help="show that the checks can fail: call payments repeatable, "
        "make one replica's leases last an hour and its edits apply at once, "
        "delete a conversation, and forget the releases",
    )
    return parser.parse_args()


def deploy(dir: Path, version: int, options: argparse.Namespace) -> None:
    """Each replica takes it up when it next starts."""
    project = PROJECT.replace("repeatable: false", "repeatable: true") if options.sabotage else PROJECT
    (dir / "flows").mkdir(exist_ok=True)
    (dir / "flows/payments.yml").write_text(project.replace("VERSION", str(version)))


def start(cluster: Cluster, store: str, bank: Bank, dir: Path, options: argparse.Namespace) -> None:
    deploy(dir, 0, options)
    command = [str(options.baton), "run", str(dir), "--port=0", "--enable-api"]
    command += ["--no-model", "--no-embeddings"]
    if store == "postgres":
        command.append(f"--store={os.environ['BATON_TEST_POSTGRES']}/postgres")
    for name in "abc" if store == "postgres" else "a":
        lease = 3600 if options.sabotage and name == "c" else LEASE_SECONDS
        own = [*command, f"--actions-url={bank.url}/{name}", f"--limits=lease_seconds={lease}"]
        own += ["--watch"] if options.sabotage and name == "c" else []
        cluster.replicas.append(Replica(name, own, dir / f"{name}.log"))


def make_trouble(cluster: Cluster, store: str, bank: Bank, dir: Path, options: argparse.Namespace) -> None:
    kills = options.kills
    for kill, replica in zip(range(kills), itertools.cycle(cluster.replicas)):
        time.sleep(random.uniform(0.3, 1.2))
        if kill == kills // 3:
            bank.wait_for_payment(replica.name)
            replica.freeze(3 * LEASE_SECONDS)
            time.sleep(1)
        if kill == 2 * kills // 3 and store == "postgres":
            bank.wait_for_payment(replica.name)
            restart = os.environ["BATON_TEST_POSTGRES_RESTART"]
            subprocess.run(["bash", "-c", restart], check=True)
            time.sleep(1)
        if replica.process.poll() is not None:
            raise SystemExit(f"baton died by itself:\n{replica.log.read_text()[-2000:]}")
        replica.kill()
        deploy(dir, kill + 1, options)
        replica.version = kill + 1
        replica.start()


def run_load(cluster: Cluster, store: str, bank: Bank, dir: Path, options: argparse.Namespace) -> list[Customer]:
    customers: list[Customer] = []
    numbers, over = itertools.count(), threading.Event()
    timeout = 8 if options.sabotage else 60

    def client() -> None:
        while not over.is_set():
            number = next(numbers)
            customer = Customer(cluster, f"c{number}", timeout, number % 10 == 9)
            customers.append(customer)
            customer.make_transfers(3)

    with ThreadPoolExecutor(options.clients) as pool:
        clients = [pool.submit(client) for _ in range(options.clients)]
        try:
            make_trouble(cluster, store, bank, dir, options)
        finally:
            over.set()
    for finished in clients:
        finished.result()
    return customers


def exercise(cluster: Cluster, store: str, bank: Bank, dir: Path, options: argparse.Namespace) -> bool:
    began = time.monotonic()
    customers = run_load(cluster, store, bank, dir, options)
    seconds = round(time.monotonic() - began)
    if options.sabotage:
        victim = next(it for it in customers if it.turns[0].replies and not it.stuck)
        cluster.request("DELETE", f"/conversations/{victim.sender}/tracker?force=true")
        bank.ledger["release_money"].clear()

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda it: list(audit.check_turns(it)), customers))
    listed = audit.take_unknown_outcomes(cluster)
    for customer, findings in zip(customers, found, strict=True):
        findings += audit.check_payments(customer, bank, listed)
        findings += audit.check_holds(customer, bank, listed)
        findings += audit.check_versions(customer)
        for kind, detail in findings[:3]:
            print(f"{customer.sender}: {kind}: {detail}", file=sys.stderr)

    turns = [turn for customer in customers for turn in customer.turns if turn.replies]
    logs = "".join(replica.log.read_text() for replica in cluster.replicas)
    kinds = [kind for findings in found for kind, _ in findings]
    work = {
        "replicas": len(cluster.replicas),
        "seconds": seconds,
        "kills, each a deployment": options.kills,
        "conversations": len(customers),
        "turns acknowledged": len(turns),
        "turns retried": sum(turn.retries > 0 for turn in turns),
        "turns recovered": logs.count("recovering an unfinished turn"),
        "payments made": len(bank.ledger["send_money"]),
        "payments in doubt": sum(IN_DOUBT in (turn.replies or []) for turn in turns),
        "undos made": len(bank.ledger["release_money"]),
        "undos in doubt": sum(item["kind"] == "undo_failed" for item in listed),
        "turns on another version": sum(map(audit.count_turns_on_another_version, customers)),
        "late outcomes fenced off": logs.count("changed by another replica"),
    }
    print(store)
    for name, count in (work | {kind: kinds.count(kind) for kind in audit.FAULTS}).items():
        print(f"  {name:30}{count}")
    if not all(work[name] for name in ("turns recovered", "payments made", "undos made", "turns on another version")):
        print("No fault landed in a turn, or no deployment in a flow, so this run shows nothing.")
        return False
    return not kinds


def run(store: str, options: argparse.Namespace) -> bool:
    bank, cluster = Bank(), Cluster()
    with tempfile.TemporaryDirectory() as dir:
        try:
            start(cluster, store, bank, Path(dir), options)
            return exercise(cluster, store, bank, Path(dir), options)
        finally:
            for replica in cluster.replicas:
                replica.kill()
            bank.shutdown()


if __name__ == "__main__":
    options = arguments()
    stores = [options.store] if options.store else ["postgres", "sqlite"]
    if "postgres" in stores and "BATON_TEST_POSTGRES" not in os.environ:
        sys.exit("Run this through .ci/with-postgres, or pass --store sqlite.")
    held = [run(store, options) for store in stores]
    sys.exit(0 if all(held) else 1)
