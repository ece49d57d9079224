"""Serves the package named by the first argument with rasa-sdk, on loopback, until standard input closes.

The one line on standard output is `port N` or `no-sdk PYTHON`. All else goes to standard error.
"""

import importlib.util
import inspect
import json
import logging
import os
import shlex
import signal
import socket
import sys
import threading
import types
import warnings
from pathlib import Path
from typing import Any


def end_with_parent() -> None:
    """End this process, and any that the actions start, as soon as baton's end of the pipe closes."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if sys.platform != "win32":
        # Also keeps Ctrl-C away, so that actions can finish while baton drains.
        os.setsid()

    def wait() -> None:
        os.read(lifeline, 1)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def read_json_file(filename: str) -> Any:
    return json.loads(Path(filename).read_text("utf-8"))


def write_json_to_file(filename: str, obj: Any, **options: Any) -> None:
    Path(filename).write_text(json.dumps(obj, **{"indent": 2, "ensure_ascii": False, **options}), "utf-8")


def stand_in(module: str, helper: Any) -> None:
    """Make `from module import helper` work. Any other import from `rasa` still fails by name."""
    parent = None
    for part in module.split("."):
        name = f"{parent.__name__}.{part}" if parent else part
        package = sys.modules.setdefault(name, types.ModuleType(name))
        package.__path__ = []
        if parent:
            setattr(parent, part, package)
        parent = package
    setattr(parent, helper.__name__, helper)


def application(package: str) -> Any:
    from rasa_sdk.endpoint import create_app
    from rasa_sdk.executor import ActionExecutor

    if importlib.util.find_spec("rasa") is None:
        stand_in("rasa.shared.utils.io", read_json_file)
        stand_in("rasa.nlu.utils", write_json_to_file)
    # Early releases of rasa-sdk load the package themselves.
    if "action_package_name" in inspect.signature(create_app).parameters:
        return create_app(package, cors_origins=[])
    executor = ActionExecutor()
    executor.register_package(package)
    return create_app(executor, cors_origins=[])


def main() -> None:
    end_with_parent()
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if importlib.util.find_spec("rasa_sdk") is None:
        print("no-sdk", shlex.quote(sys.executable), file=report, flush=True)
        return
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
    for chatty in ("rasa_sdk", "sanic"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    warnings.filterwarnings("ignore", message="Your versions of rasa and rasa_sdk")

    app = application(sys.argv[1])
    # baton keeps the deadline. Sanic's own would cut off a slow action.
    app.config.RESPONSE_TIMEOUT = 24 * 60 * 60
    listener = socket.create_server(("127.0.0.1", 0))
    print("port", listener.getsockname()[1], file=report, flush=True)
    app.run(sock=listener, single_process=True, motd=False, access_log=False)


main()
