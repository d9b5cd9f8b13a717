"""Fits the judge of answers on data/facts.txt, scores each person with the others' weights, and writes judge.toml."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from core.runtime.models import choose_models
from core.runtime.settings import Settings
from features.notes.logic import things
from features.notes.logic.comparing import WordMatch
from features.notes.logic.judging import SURE, WEIGHTS_FILE, AnswerEvidence, Judge
from features.notes.logic.matching import plain_question

Array = NDArray[np.float64]
CANDIDATES, RIDGE, STEPS, STEP_SIZE = 2, 1.0, 30, 0.6
UNLISTED_PERCENT = 20
"""Real questions use words that things.txt lacks. So that the fit expects it, this share of the table is hidden."""


@dataclass(frozen=True)
class Case:
    person: int
    answer: str | None
    candidates: dict[str, AnswerEvidence]


def questions() -> Iterator[tuple[int, list[str], str, str | None]]:
    """A person, their facts, a question, and the fact that answers it."""
    for person, block in enumerate((Path(__file__).parent / "data/facts.txt").read_text("utf-8").split("\n\n")):
        rows = [line.split(" | ") for line in block.splitlines() if not line.startswith("#")]
        facts = [fact for fact, _, _ in rows]
        for fact, answered, near_misses in rows:
            yield from ((person, facts, question, fact) for question in answered.split("; "))
            yield from ((person, facts, question, None) for question in near_misses.split("; "))


def _evidence(judge: Judge, question: str, text: str) -> AnswerEvidence | None:
    named = things.named

    def named_unless_hidden(phrase: str) -> list[things.Thing]:
        is_hidden = zlib.crc32(f"{things.key(phrase)}{text}".encode()) % 100 < UNLISTED_PERCENT
        return [] if is_hidden else named(phrase)

    with patch.object(things, "named", named_unless_hidden):
        match = WordMatch(question, text)
        return None if match.is_ruled_out else judge.evidence(match)


def cases(judge: Judge) -> list[Case]:
    vector = cache(lambda text: judge.embed([text])[0])
    found = []
    for person, facts, typed, answer in questions():
        question = plain_question(typed)
        nearest = sorted(facts, key=lambda fact: -vector(fact) @ vector(question))[:CANDIDATES]
        judged = {text: evidence for text in nearest if (evidence := _evidence(judge, question, text))}
        found.append(Case(person, answer, judged))
    return found


class Table:
    """The evidence of some cases as arrays. The weights are those of a pair's signals, then those of a word's."""

    def __init__(self, listed: Sequence[Case]) -> None:
        evidence = [each for case in listed for each in case.candidates.values()]
        self.answers = np.array([text == case.answer for case in listed for text in case.candidates])
        self.pairs = np.array([list(each.pair.values()) for each in evidence], np.float64)
        self.words = np.array([list(word.values()) for each in evidence for word in each.words], np.float64)
        self.pair_of_word = np.array([row for row, each in enumerate(evidence) for _ in each.words])

    def odds(self, weights: Array) -> tuple[Array, Array]:
        """Each pair's log odds, and their slope by each weight."""
        of_pairs, of_words = np.split(weights, [self.pairs.shape[1]])
        raw = self.words @ of_words
        doubts = np.bincount(self.pair_of_word, np.logaddexp(0, raw), len(self.pairs))
        slopes = np.zeros((len(self.pairs), len(of_words)))
        np.add.at(slopes, self.pair_of_word, -self.words / (1 + np.exp(-raw))[:, None])
        return self.pairs @ of_pairs - doubts, np.hstack([self.pairs, slopes])

    def fit(self) -> Array:
        """Ridge logistic regression, by damped Gauss-Newton steps."""
        weights = np.zeros(self.pairs.shape[1] + self.words.shape[1])
        for _ in range(STEPS):
            odds, slopes = self.odds(weights)
            chances = 1 / (1 + np.exp(-odds))
            curvature = (slopes.T * chances * (1 - chances)) @ slopes + RIDGE * np.eye(len(weights))
            weights -= STEP_SIZE * np.linalg.solve(curvature, slopes.T @ (chances - self.answers) + RIDGE * weights)
        return weights


def answers_given(listed: Sequence[Case], weights: Array) -> Iterator[str | None]:
    odds = iter(Table(listed).odds(weights)[0])
    for case in listed:
        best, text = max(((next(odds), text) for text in case.candidates), default=(-np.inf, None))
        yield text if best >= np.log(SURE / (1 - SURE)) else None


def write_weights(everything: Sequence[Case]) -> None:
    sample = next(each for case in everything for each in case.candidates.values() if each.words)
    weights = iter(Table(everything).fit())
    lines = ["# Written by `python -m benchmarks.fit_judge`. judging.py says what the signals are."]
    for table, signals in (("pair", sample.pair), ("word", sample.words[0])):
        lines += ["", f"[{table}]", *(f'"{name}" = {next(weights):.2f}' for name in signals)]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def report(everything: Sequence[Case]) -> str:
    right = wrong = 0
    for person in {case.person for case in everything}:
        own = [case for case in everything if case.person == person]
        weights = Table([case for case in everything if case.person != person]).fit()
        for case, given in zip(own, answers_given(own, weights), strict=True):
            right += given == case.answer
            wrong += given not in (None, case.answer)
    return f"{right} right and {wrong} given another fact, of {len(everything)}"


if __name__ == "__main__":
    models = choose_models(Settings(model="none"))
    judged = cases(Judge(models.reranker.wait().relevance, models.encoder.wait().embed))
    write_weights(judged)
    print(report(judged))
