"""What chat takes a message to be about, on a copy of CLINC150 that you have downloaded.

    python -m benchmarks.intents data_full.json

The file is `data/data_full.json` of github.com/clinc/oos-eval (Larson et al., "An Evaluation Dataset for Intent
Classification and Out-of-Scope Prediction", EMNLP 2019; CC BY 3.0). Crowd workers wrote and labelled it.
"""

import argparse
import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from benchmarks.harness import Measurement, Server, lifeos

MEANINGS = Path(__file__).with_name("data") / "clinc.toml"
UNRELATED = "unrelated"
SAMPLE = {"X-LifeOS-Workspace": "sample"}
NO_ANSWER = ("unknown", "clarify", "problem", "guide", "chat", "remembered")


def labelled(file: Path) -> list[tuple[str, str]]:
    """The validation messages whose intent has one meaning here, each with that meaning."""
    listed = tomllib.loads(MEANINGS.read_text(encoding="utf-8"))
    meanings = {intent: meaning for meaning, intents in listed.items() for intent in intents.split()}
    messages = json.loads(file.read_bytes())["val"]
    return [(text, meanings[intent]) for text, intent in messages if intent in meanings]


def undos(card: Mapping[str, Any]) -> list[dict[str, Any]]:
    parts = [part for part in (card, *card.get("parts", ())) if part["kind"] != "remembered"]
    return [action for part in parts for action in part.get("actions", ()) if action["label"] == "Undo"]


def outcome(card: Mapping[str, Any], meaning: str) -> str:
    """`right`, `wrong`, or `declined` where a message that is LifeOS's business got no answer."""
    is_left_alone = card["kind"] in NO_ANSWER and not undos(card)
    if meaning == UNRELATED:
        return "right" if is_left_alone else "wrong"
    understood = card["data"].get("understood") or {}
    if f"{understood.get('action')} {understood.get('about')}" == meaning:
        return "right"
    return "declined" if is_left_alone else "wrong"


def _answer(server: Server, text: str) -> Mapping[str, Any]:
    """Each message meets the same workspace, since whatever it wrote is undone."""
    last = list(server.updates("chat", text, None, headers=SAMPLE))[-1]
    for undo in undos(last["card"]):
        server.request(undo["method"], undo["href"], json=undo["body"], headers=SAMPLE)
    server.delete(f"/api/chats/{last['chat_id']}", headers=SAMPLE)
    return dict(last["card"])


def measure(file: Path) -> Iterator[Measurement]:
    ours, unrelated = Counter[str](), Counter[str]()
    with lifeos() as server:
        for text, meaning in labelled(file):
            tally = unrelated if meaning == UNRELATED else ours
            tally[outcome(_answer(server, text), meaning)] += 1
    yield Measurement(f"Understood, of {ours.total()}", 100 * ours["right"] / ours.total(), "%", at_least=92)
    yield Measurement("Answered as something else", 100 * ours["wrong"] / ours.total(), "%", at_most=4)
    share = 100 * unrelated["right"] / unrelated.total()
    yield Measurement(f"Unrelated and left alone, of {unrelated.total()}", share, "%", at_least=97)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.intents", description="Scores chat on CLINC150.")
    parser.add_argument("file", type=Path, help="CLINC150's data_full.json")
    for figure in measure(parser.parse_args().file):
        print(figure)
