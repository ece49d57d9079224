"""A payments project, and an action server that never drops a duplicate."""

import json
import random
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WAIT = "One moment."
FAILED = "That failed."
IN_DOUBT = "I cannot tell whether that went through."
NOT_RELEASED = "The money may still be held."

# Each deployment puts its own number in place of VERSION, which changes the steps and the replies.
PROJECT = """
intents: [transfer, ping]
flows:
  transfer:
    description: Send money to someone.
    nlu_trigger: [{intent: transfer}]
    run_pattern_completed: false
    steps:
      - collect: recipient
      - {id: check_VERSION, action: check_balance}
      - {action: hold_money, undo: release_money, on_error: confirm, on_unknown: confirm}
      - id: confirm
        collect: confirmed
        next:
          - {if: slots.confirmed, then: send}
          - else: [{action: utter_dropped}, {action: action_cancel_flow, next: END}]
      - {id: send, action: utter_wait}
      - action: send_money
        irreversible: true
        on_error: [{action: utter_failed, next: END}]
        on_unknown: [{action: utter_unknown, next: END}]
      - action: utter_sent
  ping:
    description: Check the line.
    nlu_trigger: [{intent: ping}]
    run_pattern_completed: false
    steps: [{action: utter_pong}]
actions:
  - check_balance: {repeatable: true}
  - hold_money: {repeatable: false}
  - release_money: {repeatable: false}
  - send_money: {repeatable: false}
slots:
  recipient: {type: text}
  confirmed: {type: bool}
responses:
  utter_ask_recipient: [{text: "To whom? [VERSION]"}]
  utter_ask_confirmed: [{text: "Pay {recipient}? [VERSION]"}]
  utter_wait: [{text: One moment.}]
  utter_sent: [{text: "Paid {recipient}. [VERSION]"}]
  utter_dropped: [{text: "Dropped {recipient}. [VERSION]"}]
  utter_undo_failed: [{text: The money may still be held.}]
  utter_failed: [{text: That failed.}]
  utter_unknown: [{text: I cannot tell whether that went through.}]
  utter_pong: [{text: pong}]
"""


class Bank(ThreadingHTTPServer):
    """Each replica posts to a path of its own, which shows who is paying."""

    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Teller)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.lock = threading.Lock()
        # The idempotency key of every call, by action and then by recipient.
        self.ledger: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.paying: defaultdict[str, threading.Event] = defaultdict(threading.Event)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def wait_for_payment(self, replica: str) -> None:
        self.paying[replica].clear()
        self.paying[replica].wait(timeout=3)


class Teller(BaseHTTPRequestHandler):
    server: Bank

    def handle(self) -> None:
        # The caller may be killed at any byte.
        with suppress(OSError, json.JSONDecodeError):
            super().handle()

    def do_POST(self) -> None:
        call = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        with self.server.lock:
            recipient = call["tracker"]["slots"]["recipient"]
            self.server.ledger[call["next_action"]][recipient].append(self.headers["Idempotency-Key"])
        if call["next_action"] == "send_money":
            self.server.paying[self.path.lstrip("/")].set()
        # Long enough for kills to land between a payment and its answer.
        time.sleep(random.uniform(0.01, 0.08))
        reply = b'{"events": [], "responses": []}'
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, format: str, *args: object) -> None:
        pass
