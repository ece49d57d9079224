"""Compares what each customer was told with what baton stored and what the bank paid."""

import time
from collections.abc import Iterator
from typing import Any

from bank import FAILED, IN_DOUBT, WAIT, Bank
from cluster import Cluster
from customer import YES, Customer, Turn

LOST = "acknowledged turns lost"
DOUBLED = "effects doubled"
STUCK = "conversations stuck"
WRONG = "wrong answers"
UNLISTED = "unknown outcomes not listed"
FAULTS = [LOST, DOUBLED, STUCK, WRONG, UNLISTED]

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
        for event in customer.cluster.request("GET", path)["events"]:
            if event["event"] == "user":
                turns.append((event["message_id"], []))
            elif event["event"] == "bot":
                turns[-1][1].append(event["text"])
        if not turns or turns[-1][1] not in ([], [WAIT]):
            return turns
        if time.monotonic() > deadline:
            customer.stuck = True
            return turns
        time.sleep(0.2)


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
        elif turn.replies not in right_answers(turn):
            yield WRONG, f"{turn.text} was answered {turn.replies}"
        elif turn.text == YES and not customer.stuck and customer.send(turn) != kept:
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
    return [["To whom?" if turn.text == "/transfer" else f"Pay {turn.recipient}?"]]


def check_payments(customer: Customer, bank: Bank, listed: list[dict[str, Any]]) -> Iterator[Finding]:
    own = [item["effect"] for item in listed if item["conversation"] == customer.sender]
    in_doubt = 0
    for turn in (turn for turn in customer.turns if turn.text == YES):
        keys = bank.ledger.get(turn.recipient, [])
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
