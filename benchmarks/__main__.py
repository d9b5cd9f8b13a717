"""Runs the named suites, or all of them, and prints a Markdown table for each. Run nothing else meanwhile."""

import argparse

from benchmarks import (
    assistant,
    batches,
    changes,
    conversation,
    flyers,
    health,
    journal,
    kitchen,
    memory,
    model,
    money,
    operations,
    patterns,
    privacy,
    review,
    schedule,
    timeline,
    trips,
    whole,
)

MODULES = (
    assistant,
    batches,
    changes,
    conversation,
    flyers,
    health,
    journal,
    kitchen,
    memory,
    model,
    money,
    operations,
    patterns,
    privacy,
    review,
    schedule,
    trips,
    timeline,
    whole,
)
suites = {module.__name__.partition(".")[2]: module for module in MODULES}
parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suite", nargs="*", help=", ".join(suites))
chosen = parser.parse_args().suite or list(suites)
if unknown := set(chosen) - set(suites):
    parser.error(f"there is no suite {min(unknown)!r}")
for name in chosen:
    print(f"\n### {name}\n\n| Measure | Value | Target |\n| --- | --- | --- |", flush=True)
    for figure in suites[name].measure():
        print(figure, flush=True)
