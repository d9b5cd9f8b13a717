"""Remakes the manual's screenshots from the sample, at a fixed clock: `python -m tests.support.screens`."""

import io
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from core.runtime.settings import ROOT, Settings
from tests.browser.touring import OPEN
from tests.support.programs import LIFEOS, environment, running
from tests.support.serving import Client, free_port

FOLDER = ROOT / "docs/screens"
VIEWS = ("today", "money", "kitchen", "health", "journal", "timeline", "memory", "schedule")
NOW = "2025-05-20T12:30:00"
WINDOW = {"width": 1280, "height": 860}
MOST_BYTES = 120_000


def small_png(screenshot):
    """With the most colours that fit."""
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    for colours in (256, 192, 128, 96, 64):
        file = io.BytesIO()
        picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=3).save(file, "PNG", optimize=True)
        if file.tell() < MOST_BYTES:
            return file.getvalue()
    raise SystemExit(f"A screenshot does not fit in {MOST_BYTES:,} bytes.")


def take_all(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=url, locale="en-US", timezone_id="UTC", viewport=WINDOW)
        page.add_init_script("sessionStorage.setItem('sample', 'yes')")
        page.goto("/#settings")
        page.wait_for_selector("#view h1")
        page.evaluate("document.querySelectorAll('#banners, #status, .reminders').forEach((one) => one.hidden = true)")
        for view in VIEWS:
            page.evaluate(OPEN, f"#{view}")
            page.wait_for_function("() => [...document.images].every((one) => one.complete || one.loading === 'lazy')")
            (FOLDER / f"{view}.png").write_bytes(small_png(page.screenshot(animations="disabled")))


def main():
    FOLDER.mkdir(exist_ok=True)
    url = f"http://127.0.0.1:{(port := free_port())}"
    with tempfile.TemporaryDirectory() as data:
        command = [*LIFEOS, "--port", port, "--data-dir", data, "--no-browser"]
        variables = environment(LIFEOS_NOW=NOW, LIFEOS_MODELS_DIR=Settings().models_dir, TZ="UTC")
        with running(command, url, env=variables), Client(url, headers={"X-LifeOS-Workspace": "sample"}) as client:
            client.settle()
            take_all(url)


if __name__ == "__main__":
    main()
