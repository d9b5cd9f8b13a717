"""Scores each label for a request: by the examples, the grammar, the commands and the user's corrections."""

from functools import cache

from assistant.questions import spelling
from assistant.questions.leftovers import Chatter
from assistant.questions.reader import QuestionReader
from assistant.routing import corrections, labels
from core.language import asides
from core.language.plain import plain
from core.runtime.encoder import Encoder
from features.shared import queries
from features.shared.context import Context

LONGEST = 600
"""A longer message is prose, and no question about records."""
CORRECTED = 0.6
"""What a label gains when the user has corrected a like message to its tool."""
RECOGNISED = 0.5
"""What a change gains when its command can read every word as a record to add."""
PLAN, WORKOUT = "change schedule add", "change workouts add"


class Scorer:
    """For one turn of one chat. It remembers each text that it is given."""

    def __init__(self, context: Context, encoder: Encoder) -> None:
        self.context, self._encoder = context, encoder
        self.intents = context.machine.areas.intents
        self._classifier = labels.classifier(encoder, context.machine.areas)
        self.as_talk = cache(self._as_talk)
        chatter = Chatter(self.as_talk, cache(self._as_colour))
        self.reader = QuestionReader(queries.tables(context), self._by_dataset, encoder.knows, chatter)
        self.spelled = cache(self._spelled)
        self.by_examples = cache(self._by_examples)
        self.scores = cache(self._scores)
        self.corrected = cache(self._corrected)

    def best(self, text: str) -> tuple[str, float]:
        return next(iter(self.scores(text).items()))

    def labels_of(self, dataset: str) -> list[str]:
        return [label for label, intent in self.intents.items() if dataset in intent.datasets]

    def recognised(self, text: str) -> list[str]:
        """The subjects whose commands can read every word as a record to add."""
        commands = self.context.machine.areas.commands.values() if len(text) <= LONGEST else ()
        return [one.about for one in commands if one.recognises and one.recognises(self.context, text)]

    def _spelled(self, text: str) -> str:
        return spelling.mended(plain(text[:LONGEST]), self.reader, labels.usual_words(self.context.machine.areas))

    def _by_examples(self, text: str) -> dict[str, float]:
        without_names = spelling.with_stand_ins(self.spelled(text), self.reader)
        return dict(self._classifier.rank(labels.without_dates(without_names)))

    def _as_talk(self, words: str) -> float:
        return dict(self._encoder.classifier(asides.EXAMPLES).rank(words))[asides.ASIDE]

    def _as_colour(self, words: str) -> float:
        return dict(self._encoder.classifier(asides.STRAY_WORDS).rank(words))[asides.COLOUR]

    def _corrected(self, text: str) -> str | None:
        """The tool that the user has said a like message was meant for."""
        return corrections.learned(self.context, self._encoder, self.spelled(text))

    def _scores(self, text: str) -> dict[str, float]:
        """The best first."""
        scores = labels.weighed(self.by_examples(text), text[:LONGEST])
        for about in self.recognised(text):
            label = f"change {about} add"
            scores[label if label in scores else f"change {about} change"] += RECOGNISED
        if labels.is_booking(text[:LONGEST]):
            scores[PLAN], scores[WORKOUT] = max(scores[PLAN], scores[WORKOUT]), 0
        if tool := self.corrected(text):
            for label, intent in self.intents.items():
                scores[label] = scores.get(label, 0) + (CORRECTED if intent.tool == tool else 0)
        return dict(sorted(scores.items(), key=lambda pair: -pair[1]))

    def _by_dataset(self, text: str) -> dict[str, float]:
        scores = self.scores(text)
        return {
            name: max((scores.get(label, 0) for label in self.labels_of(name)), default=0)
            for name in self.reader.tables.datasets
        }
