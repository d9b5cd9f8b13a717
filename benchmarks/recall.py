"""How much of the evidence for a question a search finds, on a copy of LoCoMo that you have downloaded.

    python -m benchmarks.recall locomo10.json --embedder e5

The file is `data/locomo10.json` of github.com/snap-research/locomo (Maharana et al., "Evaluating Very Long-Term
Conversational Memory of LLM Agents", ACL 2024). Its licence is CC BY-NC 4.0, so none of it ships with LifeOS.
The ranking's weights were fitted on its first five conversations: `--skip 5` scores only the others.
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.harness import Measurement, Server, lifeos

UNANSWERABLE = 5
"""LoCoMo's category for questions that the conversation does not answer."""
TURN_ID = re.compile(r"D:?(\d+):(\d+)")


@dataclass(frozen=True)
class Turn:
    id: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    turns: Sequence[Turn]
    questions: Sequence[Question]


def _turns(sessions: dict[str, Any]) -> Iterator[Turn]:
    for name, turns in sessions.items():
        if re.fullmatch(r"session_\d+", name):
            at = datetime.strptime(sessions[f"{name}_date_time"], "%I:%M %p on %d %B, %Y")
            yield from (Turn(turn["dia_id"], f"{turn['speaker']}: {turn['text']}", at) for turn in turns)


def _evidence(labels: Sequence[str]) -> frozenset[str]:
    """A label may hold several ids, a padded number or a stray colon."""
    return frozenset(f"D{int(session)}:{int(turn)}" for session, turn in TURN_ID.findall(" ".join(labels)))


def read(file: Path) -> list[Conversation]:
    """A question counts if it has evidence, all of which names a turn."""
    conversations = []
    for sample in json.loads(file.read_bytes()):
        turns = sorted(_turns(sample["conversation"]), key=lambda turn: turn.at)
        ids = {turn.id for turn in turns}
        answerable = [each for each in sample["qa"] if each["category"] != UNANSWERABLE]
        questions = [Question(each["question"], _evidence(each["evidence"])) for each in answerable]
        conversations.append(
            Conversation(turns, [each for each in questions if each.evidence and each.evidence <= ids])
        )
    return conversations


def _shares_found(server: Server, conversation: Conversation) -> Iterator[float]:
    server.delete("/api/data", params={"confirm": "erase"})
    notes = [{"text": turn.text, "at": turn.at.isoformat()} for turn in conversation.turns]
    ids = server.post("/api/notes", json={"notes": notes}).json()["ids"]
    turn_of = {note: turn.id for note, turn in zip(ids, conversation.turns, strict=True)}
    server.settle()
    for question in conversation.questions:
        hits = server.get("/api/search", params={"q": question.text, "k": 10}).json()["results"]
        yield len(question.evidence & {turn_of.get(hit["id"]) for hit in hits}) / len(question.evidence)


def measure(conversations: Sequence[Conversation], embedder: str) -> Measurement:
    with lifeos(LIFEOS_EMBEDDER=embedder) as server:
        shares = [share for conversation in conversations for share in _shares_found(server, conversation)]
    return Measurement(f"Evidence in the top ten ({embedder}, {len(shares)} questions)", 100 * mean(shares), "%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--embedder", default="minilm")
    parser.add_argument("--skip", type=int, default=0, help="leave out this many conversations at the start")
    arguments = parser.parse_args()
    try:
        conversations = read(arguments.file)[arguments.skip :]
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"{arguments.file} cannot be read as LoCoMo: {error!r}")
    if not any(conversation.questions for conversation in conversations):
        parser.error("there is no question to ask")
    print(measure(conversations, arguments.embedder))


if __name__ == "__main__":
    main()
