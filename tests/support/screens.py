"""Remakes the manual's screenshots from the sample, at a fixed clock: `python -m tests.support.screens`."""

import io
import shutil
import tempfile

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from core.runtime.settings import ROOT, Settings
from tests.browser.touring import OPEN
from tests.support.programs import LIFEOS, environment, running
from tests.support.serving import Client, free_port

FOLDER = ROOT / "docs/screens"
VIEWS = ("today", "money", "kitchen", "health", "journal", "timeline", "memory", "schedule")
NOW = "2025-05-20T08:00:00"
WINDOW = {"width": 1280, "height": 900}
MOST_BYTES = 120_000


def small_png(screenshot):
    """In 256 colours. Most go to large areas, so that gradients stay smooth, and the rest keep small icons true."""
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    common = picture.quantize(156, Image.Quantize.MEDIANCUT).getpalette()
    spread = picture.quantize(100, Image.Quantize.MAXCOVERAGE).getpalette()
    palette = np.array(common + spread).reshape(-1, 3)
    # Pillow's own matching rounds each channel, which leaves bands.
    colours, places = np.unique(np.asarray(picture).reshape(-1, 3), axis=0, return_inverse=True)
    nearest = np.array([((palette - colour) ** 2).sum(axis=1).argmin() for colour in colours], np.uint8)
    small = Image.frombytes("P", picture.size, nearest[places].tobytes())
    small.putpalette(common + spread)
    small.save(file := io.BytesIO(), "PNG", optimize=True)
    assert file.tell() < MOST_BYTES, f"A screenshot takes {file.tell():,} bytes."
    return file.getvalue()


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
