"""A client that makes transfers, retries as the manual says, and remembers what it was told."""

import random
import time
from dataclasses import dataclass, field

from cluster import Cluster, Refused, Unavailable

YES = "/SetSlots(confirmed=true)"
NO = "/SetSlots(confirmed=false)"


@dataclass
class Turn:
    id: str
    text: str
    # The transfer that this turn is part of.
    recipient: str
    # None until the turn is acknowledged.
    replies: list[str] | None = None
    retries: int = 0
    # The version that the replica which answered it had been started on.
    served_by: int | None = None


@dataclass
class Customer:
    cluster: Cluster
    sender: str
    # How long a message may go unanswered before its conversation counts as stuck.
    timeout: float
    # Leaves at the first failure, so that only recovery can finish its turn.
    gives_up: bool
    turns: list[Turn] = field(default_factory=list)
    stuck: bool = False

    def make_transfers(self, count: int) -> None:
        """Backs out of the second, whose hold then has to be undone."""
        for number in range(count):
            recipient = f"{self.sender}x{number}"
            for text in ["/transfer", f"/SetSlots(recipient={recipient})", NO if number == 1 else YES]:
                turn = Turn(f"m{len(self.turns)}", text, recipient)
                self.turns.append(turn)
                turn.replies = self.send(turn, once=self.gives_up)
                if turn.replies is None:
                    return

    def send(self, turn: Turn, once: bool = False) -> list[str] | None:
        body = {"sender": self.sender, "message": turn.text, "message_id": turn.id}
        deadline = time.monotonic() + self.timeout
        while time.monotonic() < deadline:
            try:
                replica = self.cluster.next()
                items = self.cluster.request("POST", "/webhooks/rest/webhook", body, replica)
                if turn.replies is None:
                    turn.served_by = replica.version
                return [item["text"] for item in items]
            except Unavailable:
                if once:
                    return None
                turn.retries += 1
                time.sleep(random.uniform(0.02, 0.2))
            except Refused as refusal:
                print(f"{self.sender}: {refusal}")
                break
        self.stuck = True
        return None
