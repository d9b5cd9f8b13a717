"""Reads the settings, lists the areas and serves LifeOS."""

import gc
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING

from features.shared.area import Areas

if TYPE_CHECKING:
    from core.runtime.settings import Settings

# These libraries read their switches when they are imported.
os.environ.update(GRADIO_ANALYTICS_ENABLED="False", ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# Gradio would otherwise sum up its queue with pandas after every call, for a page that is closed here.
os.environ["GRADIO_ANALYTICS_CACHE_FREQUENCY"] = str(sys.maxsize)
# numpy's idle threads would spin against llama.cpp's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# In the order in which they fill the sample.
AREAS = Areas(
    "health",
    "journal",
    "kitchen",
    "notes",
    "money",
    "schedule",
    "timeline",
    "today",
)


def _allow_open_files(wanted: int = 8192) -> None:
    """Each workspace keeps several files open, and a full demo needs more than the usual 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard))


def serve(settings: "Settings") -> None:
    _allow_open_files()
    # A card takes the interpreter's lock back after every query. While a job runs, each time would cost 5 ms.
    sys.setswitchinterval(0.0005)
    # Imports and the first card make a million lasting objects, and collecting among them finds nothing.
    gc.disable()
    # Imported here because worker processes import this module too, and need none of it.
    from assistant import chat
    from core.runtime import garbage
    from core.runtime.models import Models, choose_models
    from features.shared.context import Machine
    from server.first_card import FirstCard
    from server.gradio_import import import_gradio
    from server.workspaces import Workspaces

    first_card = FirstCard()
    warm_ups = [AREAS.warm_up, lambda encoder: first_card.give_way(models.encoder, encoder), chat.warm_up(AREAS)]
    models: Models = choose_models(settings, warm_ups, [AREAS.warm_up_tone])
    workspaces = Workspaces(Machine(settings, models, AREAS))
    try:
        import_gradio()
        from server.launch import launch

        AREAS.listed  # noqa: B018  (imported here, or the encoder's thread would import them at the same time)
        workspaces.machine.models.start()
        server, url = launch(workspaces)
        stop = threading.Event()
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, lambda *_: stop.set())
        print(f"LifeOS is at {url}  (Ctrl+C stops it)", flush=True)
        if not settings.no_browser:
            threading.Thread(target=server.state.access.browser_key.open_browser, args=[url], daemon=True).start()
        first_card.prepare(workspaces.own())
        garbage.start_collecting()
        workspaces.runner.start()
        garbage.collect_when_quiet(stop)
    finally:
        workspaces.close()


def main() -> None:
    from server.cli.parser import read_command

    command, arguments, flags = read_command(sys.argv[1:], AREAS)

    from core.db import disk
    from core.errors import CannotStart, Problem
    from core.runtime import telemetry
    from core.runtime.settings import load_settings
    from server.cli import run

    os.umask(0o077)
    try:
        settings = load_settings(**flags)
        telemetry.set_up(settings)
        if command:
            sys.exit(run(command, settings, arguments))
        with disk.naming_full(settings.data_dir):
            serve(settings)
    except (CannotStart, Problem) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
