"""Stands between the model and the screen, and releases only whole sentences that the evidence supports."""

import re

from assistant.prompts import Prompt
from features.cards import Answer
from features.profile import Profile

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Check:
    def __init__(self, answer: Answer, prompt: Prompt, profile: Profile) -> None:
        self.reasons: list[str] = []
        self._numbers = set(NUMBER.findall(" ".join([*prompt.evidence, *(fact.text for fact in answer.facts)])))

    def release(self, text: str, whole: bool = False) -> str:
        """The sound sentences of the reply so far. Unless it is `whole`, its last sentence is held back."""
        sentences = re.split(r"(?<=[.!?])\s+", text)
        return " ".join(s for s in sentences[: None if whole else -1] if set(NUMBER.findall(s)) <= self._numbers)
