"""Custom actions as a Rasa project writes them."""

import asyncio
import os
import subprocess

from rasa.nlu.utils import write_json_to_file
from rasa.shared.utils.io import read_json_file
from rasa_sdk import Action
from rasa_sdk.events import FollowupAction, SlotSet


class CountVisit(Action):
    def name(self):
        return "count_visit"

    def run(self, dispatcher, tracker, domain):
        visits = read_json_file("visits.json")
        visits["count"] += 1
        write_json_to_file("visits.json", visits)
        print("counted a visit")
        dispatcher.utter_message(response="utter_visit", who=tracker.sender_id, kind=domain["slots"]["visits"]["type"])
        return [SlotSet("visits", visits["count"]), FollowupAction("utter_goodbye")]


class NameProcesses(Action):
    def name(self):
        return "name_processes"

    def run(self, dispatcher, tracker, domain):
        child = subprocess.Popen(["sleep", "120"])
        dispatcher.utter_message(text=f"{os.getpid()} {child.pid}")
        return []


class Raise(Action):
    def name(self):
        return "raise"

    def run(self, dispatcher, tracker, domain):
        raise ValueError(f"no till takes {tracker.get_slot('card')}")


class Doubt(Action):
    def name(self):
        return "doubt"

    def run(self, dispatcher, tracker, domain):
        return [{"event": "outcome_unknown", "reason": f"no word of {tracker.latest_message['idempotency_key']}"}]


class WriteLoosely(Action):
    def name(self):
        return "write_loosely"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text="Paid \ud83d")
        return [SlotSet("visits", float("nan"))]


class OutlastTheServer(Action):
    def name(self):
        return "outlast"

    async def run(self, dispatcher, tracker, domain):
        # baton lifts this timeout in a server that it starts.
        for task in asyncio.all_tasks():
            connection = task.get_coro().cr_frame.f_locals.get("self")
            if hasattr(connection, "response_timeout"):
                connection.response_timeout = 0
                connection.check_timeouts()
        await asyncio.sleep(20)
        return []


class Die(Action):
    def name(self):
        return "die"

    def run(self, dispatcher, tracker, domain):
        os._exit(1)
