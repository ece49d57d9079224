"""Custom actions as a Rasa project writes them."""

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
        raise ValueError("no such till")


class Die(Action):
    def name(self):
        return "die"

    def run(self, dispatcher, tracker, domain):
        os._exit(1)
