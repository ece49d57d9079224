"""Compares what each customer was told with what baton stored and what the bank paid."""

import re
import time
from collections.abc import Iterator
from typing import Any

from bank import FAILED, IN_DOUBT, NOT_RELEASED, WAIT, Bank
from cluster import Cluster
from customer import NO, YES, Customer, Turn

LOST = "acknowledged turns lost"
DOUBLED = "effects doubled"
STUCK = "conversations stuck"
WRONG = "wrong answers"
UNLISTED = "unknown outcomes not listed"
NOT_UNDONE = "undos lost"
MOVED = "flows moved off their version"
FAULTS = [LOST, DOUBLED, STUCK, WRONG, UNLISTED, NOT_UNDONE, MOVED]
VERSION = re.compile(r" \[(\d+)\]$")

# Its kind, and what was seen.
Finding = tuple[str, str]


def take_unknown_outcomes(cluster: Cluster) -> list[dict[str, Any]]:
    """Reads the list as an operator would, resolving each page to get the next."""
    taken: list[dict[str, Any]] = []
    while page := cluster.request("GET", "/unknown_outcomes"):
        for item in page:
            path = "/conversations/{conversation}/unknown_outcomes/{effect}/resolve"
            cluster.request("POST", path.format(**item), {"took_effect": False})
        taken += page
    return taken


def stored_turns(customer: Customer) -> list[tuple[str, list[str]]]:
    """Each message's id with its replies, once the last turn has had time to be recovered."""
    path = f"/conversations/{customer.sender}/tracker?include_events=ALL"
    deadline = time.monotonic() + (0 if customer.stuck else customer.timeout)
    while True:
        turns: list[tuple[str, list[str]]] = []
        tracker = customer.cluster.request("GET", path)
        for event in tracker["events"]:
            if event["event"] == "user":
                turns.append((event["message_id"], []))
            elif event["event"] == "bot":
                turns[-1][1].append(event["text"])
        if not turns or (turns[-1][1] not in ([], [WAIT]) and not is_cancelling(tracker)):
            return turns
        if time.monotonic() > deadline:
            customer.stuck = True
            return turns
        time.sleep(0.2)


def is_cancelling(tracker: dict[str, Any]) -> bool:
    return any(frame.get("frame_type") == "undo" for frame in tracker["stack"])


def check_turns(customer: Customer) -> Iterator[Finding]:
    stored = stored_turns(customer)
    ids = [id for id, _ in stored]
    if ids != [turn.id for turn in customer.turns if turn.id in ids]:
        yield WRONG, f"its turns are stored as {ids}"
    for turn in customer.turns:
        kept = dict(stored).get(turn.id)
        if turn.replies is None:
            continue
        if kept != turn.replies:
            yield LOST, f"{turn.id} was answered {turn.replies} and is stored as {kept}"
        elif [VERSION.sub("", reply) for reply in turn.replies] not in right_answers(turn):
            yield WRONG, f"{turn.text} was answered {turn.replies}"
        elif turn.text in (YES, NO) and not customer.stuck and customer.send(turn) != kept:
            yield WRONG, f"{turn.id} got another answer when it was sent again"
    if not customer.stuck:
        answer = customer.send(Turn("last", "/ping", ""))
        if answer is not None and "pong" not in answer:
            yield WRONG, f"/ping was answered {answer}"
    if customer.stuck:
        yield STUCK, f"no answer within {customer.timeout} s"


def right_answers(turn: Turn) -> list[list[str]]:
    if turn.text == YES:
        return [[WAIT, end] for end in (f"Paid {turn.recipient}.", IN_DOUBT, FAILED)]
    if turn.text == NO:
        return [[f"Dropped {turn.recipient}.", *more] for more in ([], [NOT_RELEASED])]
    return [["To whom?" if turn.text == "/transfer" else f"Pay {turn.recipient}?"]]


def check_payments(customer: Customer, bank: Bank, listed: list[dict[str, Any]]) -> Iterator[Finding]:
    own = [
        it["effect"] for it in listed if (it["conversation"], it["target"]) == (customer.sender, "action send_money")
    ]
    in_doubt = 0
    for turn in (turn for turn in customer.turns if turn.text == YES):
        keys = bank.ledger["send_money"].get(turn.recipient, [])
        told = (turn.replies or [""])[-1]
        in_doubt += told == IN_DOUBT
        if len(keys) > 1:
            yield DOUBLED, f"{turn.recipient} was paid under {keys}"
        elif (told.startswith("Paid") and not keys) or (told == FAILED and keys):
            yield WRONG, f"{turn.id} was answered {told!r} and the bank has {keys}"
        elif told == IN_DOUBT and not set(keys) <= set(own):
            yield UNLISTED, f"{keys} is not among {own}"
    if in_doubt > len(own):
        yield UNLISTED, f"{in_doubt} payments are in doubt and {len(own)} are listed"


def check_holds(customer: Customer, bank: Bank, listed: list[dict[str, Any]]) -> Iterator[Finding]:
    """A hold is released once if its transfer was dropped, and otherwise never, or an operator is told."""
    own = [item for item in listed if item["conversation"] == customer.sender]
    undo_failed = any(item["kind"] == "undo_failed" for item in own)
    for recipient, turn in {turn.recipient: turn for turn in customer.turns}.items():
        holds, releases = (bank.ledger[action].get(recipient, []) for action in ("hold_money", "release_money"))
        is_dropped = turn.text == NO and turn.replies is not None
        is_held = bool(holds) and all(item["effect"] not in holds for item in own)
        if len(holds) > 1 or len(releases) > 1:
            yield DOUBLED, f"{recipient} was held under {holds} and released under {releases}"
        elif releases and not (holds and turn.text == NO):
            yield WRONG, f"{recipient} was released after {turn.text}, with the holds {holds}"
        elif is_dropped and (NOT_RELEASED in (turn.replies or [])) != undo_failed:
            yield UNLISTED, f"{turn.id} was answered {turn.replies}, and the list has {own}"
        elif is_dropped and is_held and not releases and not undo_failed:
            yield NOT_UNDONE, f"{recipient} is still held under {holds}"


def versions_by_transfer(customer: Customer) -> dict[str, list[str]]:
    """The version that each reply of each transfer came from."""
    versions: dict[str, list[str]] = {}
    for turn in customer.turns:
        found = (VERSION.search(reply) for reply in turn.replies or [])
        versions.setdefault(turn.recipient, []).extend(match[1] for match in found if match)
    return versions


def check_versions(customer: Customer) -> Iterator[Finding]:
    for recipient, versions in versions_by_transfer(customer).items():
        if len(set(versions)) > 1:
            yield MOVED, f"the transfer to {recipient} was answered by the versions {versions}"
    for turn in customer.turns:
        if any("been updated" in reply for reply in turn.replies or []):
            yield MOVED, f"{turn.id} was answered {turn.replies}"


def count_turns_on_another_version(customer: Customer) -> int:
    """The turns whose replies came from a version other than their replica's own."""
    tagged = ((turn, VERSION.search("".join(turn.replies or []))) for turn in customer.turns)
    return sum(match is not None and int(match[1]) != turn.served_by for turn, match in tagged)
