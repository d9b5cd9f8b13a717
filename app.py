"""Reads the settings, wires the parts and serves LifeOS."""

import argparse
import logging
import os
import signal
import sys
import threading
import webbrowser

# These libraries read their switches when they are imported.
os.environ.update(GRADIO_ANALYTICS_ENABLED="False", ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# Gradio would otherwise sum up its queue with pandas after every call, for a page that is closed here.
os.environ["GRADIO_ANALYTICS_CACHE_FREQUENCY"] = str(sys.maxsize)
# numpy's idle threads would spin against llama.cpp's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def read_flags() -> dict[str, object]:
    parser = argparse.ArgumentParser(
        prog="lifeos",
        description="A private assistant for food, training, money and a journal.",
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument("--port", metavar="N")
    parser.add_argument("--host", metavar="H")
    parser.add_argument("--data-dir", metavar="D")
    parser.add_argument("--models-dir", metavar="D")
    parser.add_argument("--model", metavar="PRESET|FILE.gguf|none", help="standard, fast or small")
    parser.add_argument("--demo", action="store_true")
    parser.add_argument("--no-browser", action="store_true")
    return vars(parser.parse_args())


def serve(flags: dict[str, object]) -> None:
    # Imported here because worker processes import this module too, and need none of it.
    from api.server import launch
    from panels.life import Machine
    from panels.workspaces import Workspaces
    from runtime.models import choose_models
    from runtime.settings import load_settings

    settings = load_settings(**flags)
    workspaces = Workspaces(Machine(settings, choose_models(settings)))
    workspaces.machine.models.start()
    _, url = launch(workspaces)
    workspaces.runner.start()
    print(f"LifeOS is at {url}  (Ctrl+C stops it)", flush=True)
    if not settings.no_browser:
        webbrowser.open(url)
    stop = threading.Event()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: stop.set())
    while not stop.wait(1):
        pass
    workspaces.close()


def main() -> None:
    flags = read_flags()
    from common.errors import CannotStart

    os.umask(0o077)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("runtime").setLevel(logging.INFO)
    try:
        serve(flags)
    except CannotStart as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
