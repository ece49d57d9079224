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

PROJECT = """
intents: [transfer, ping]
flows:
  transfer:
    description: Send money to someone.
    nlu_trigger: [{intent: transfer}]
    run_pattern_completed: false
    steps:
      - collect: recipient
      - action: check_balance
      - collect: confirmed
        ask_before_filling: true
      - action: utter_wait
      - action: send_money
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
  - send_money: {repeatable: false}
slots:
  recipient: {type: text}
  confirmed: {type: bool}
responses:
  utter_ask_recipient: [{text: "To whom?"}]
  utter_ask_confirmed: [{text: "Pay {recipient}?"}]
  utter_wait: [{text: One moment.}]
  utter_sent: [{text: "Paid {recipient}."}]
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
        # The idempotency key of every payment, by recipient.
        self.ledger: defaultdict[str, list[str]] = defaultdict(list)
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
        if call["next_action"] == "send_money":
            with self.server.lock:
                recipient = call["tracker"]["slots"]["recipient"]
                self.server.ledger[recipient].append(self.headers["Idempotency-Key"])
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
