"""Chooses what answers a request that changes nothing: a query, a tool, a question back or conversation."""

from dataclasses import replace

from assistant.questions.building import QueryReading
from assistant.routing import asking_back, candidates, followups, labels, strays
from assistant.routing.candidates import ASKING, NOTES, Candidate
from assistant.routing.route import TALK, TALK_LABEL, Layer, Past, Route
from assistant.routing.scoring import LONGEST, Scorer
from core.cards import Card
from core.language import timephrases
from features.shared.tools import Intent

SURE = 0.25
PLAIN = 0.4
"""Below this score of its own, a tool that checks no words is a guess, and the notes are asked first."""
CLOSE, CLOSE_IF_TERSE = 0.45, 0.7
"""Two areas that read the same words, and score within this, get a question back: "gym last month?"."""
TIED = 0.1
"""The same, where no word points at either."""
MOST_READ = 5
REHEARSAL = "how much did I spend on marzipan last month, apart from Mondays?"
OF_RECORDS = ("period", "much", "range", "when", "measure", "asks", "list", "noun")


class Router(Scorer):
    def get_ready(self) -> None:
        """Load every dataset, its names and its texts, so that the first message does not wait for them."""
        for dataset in self.reader.tables.datasets.values():
            self.reader.read(self.spelled(REHEARSAL), dataset.name)
        self.route(REHEARSAL, Past())
        strays.stems_by_label(self.context.machine.areas)

    def route(self, text: str, past: Past) -> Route:
        if len(text) > LONGEST:
            return Route(TALK_LABEL, TALK, text)
        if followed := followups.follow_up(self, text, past):
            return followed
        best, *others = ranked = candidates.ranked(self, text, past)
        # A search of the notes would drop "before", and give the very event that was named.
        is_open = best.label == NOTES or best.score < SURE
        if is_open and (beside := next(filter(self._is_beside_an_event, ranked), None)):
            return self._routed(beside, text, "examples")
        reads_records = not best.reading.has("list", "versus") if best.reading else best.label == NOTES
        is_news = labels.is_hearsay(text) and not labels.is_question(text) and not labels.asks_to_see(text)
        if (reads_records and labels.is_statement(text)) or (is_news and not best.is_complete):
            return Route(TALK_LABEL, TALK, text)
        if best.reading and _only_refuses(best.reading):
            return Route(TALK_LABEL, TALK, text, "follow-up")
        if best.reading and self.best(text)[0] == NOTES and self._is_loose(best.reading):
            return self.to_label(NOTES, text, "examples")  # "what did the landlord say about the rent"
        if followups.goes_on_talking(text, past, best.label, best.score):
            return Route(TALK_LABEL, TALK, text, "follow-up")
        if max(best.score, self.scores(text)[best.label]) < SURE:
            about_me = labels.is_question(text) and followups.OWN_RECORDS.search(self.spelled(text))
            return self.to_label(NOTES, text, "guess") if about_me else Route(TALK_LABEL, TALK, text, "guess")
        if (intent := self.intent(best.label)) and intent.declines and intent.declines(self.context, text):
            is_own = followups.OWN_RECORDS.search(self.spelled(text)) or self.spelled(text).startswith("when ")
            return self.to_label(NOTES, text, "guess") if is_own else Route(TALK_LABEL, TALK, text, "follow-up")
        if not self.corrected(text) and (card := self._which_area(best, others)):
            return Route(best.label, self.intents[best.label].tool, text, card=card)
        if best.strays and not strays.unmet(self.intents[best.label], text)[0]:
            return self._offered(best, text)
        is_plain = not self._is_bare(best.reading) if best.reading else self.by_examples(text)[best.label] >= PLAIN
        return self._routed(best, text, "examples" if is_plain else "guess")

    def to_tool(self, tool: str, text: str, layer: Layer) -> Route:
        """When something other than the classifier has chosen the tool. Its reading passes the same test."""
        scores = self.scores(text)
        fitting = [label for label in scores if label in self.intents and self.intents[label].tool == tool]
        if not fitting:
            return Route(self.best(text)[0], tool, text, layer, self._arguments(tool, text))
        read = [candidates.candidate(self, label, scores[label], text, Past()) for label in fitting[:MOST_READ]]
        return self._routed(max(read, key=lambda one: one.score), text, layer)

    def to_label(self, label: str, text: str, layer: Layer) -> Route:
        return self._routed(candidates.candidate(self, label, 1, text, Past()), text, layer)

    def intent(self, label: str) -> Intent | None:
        return self.intents.get(label)

    def _is_loose(self, reading: QueryReading) -> bool:
        """It names records, and says nothing of what to do with them."""
        dataset = self.reader.tables.datasets[reading.query.dataset]
        return dataset.time == "past" and not reading.has(*ASKING, *OF_RECORDS)

    def _is_bare(self, reading: QueryReading) -> bool:
        """It only names a record, as "what's the wifi" names a bill, so a note may be what is meant."""
        dataset = self.reader.tables.datasets[reading.query.dataset]
        if dataset.checklist:  # "what book did I finish", with a book on the to-do list
            return reading.is_a_guess and reading.has("past")
        return dataset.area == "money" and not reading.has(*ASKING, *OF_RECORDS, "anchor", "history", "me")

    def _is_beside_an_event(self, candidate: Candidate) -> bool:
        """It names a planned event, and lacks only a place for "before" or "after"."""
        if not (reading := candidate.reading) or self.reader.tables.datasets[reading.query.dataset].time != "both":
            return False
        return reading.has("name") and [tag.text for tag in reading.left_over] in (["before"], ["after"])

    def _which_area(self, best: Candidate, others: list[Candidate]) -> Card | None:
        """A question back, if another area reads the same words nearly as well."""
        if others and best.has_only_a_time and others[0].has_only_a_time and best.score - others[0].score < TIED:
            return asking_back.which_area([self.intents[one.label].tool for one in (best, others[0])])
        if not (best.is_complete and best.reading) or best.reading.query.joins:
            return None
        is_terse = all(tag.kind in ("name", "period", "break") for tag in best.reading.tags)
        for rival in others:
            same_words = rival.is_complete and rival.reading and rival.reading.keywords == best.reading.keywords
            same_words = same_words and rival.reading and not rival.reading.is_a_guess
            if same_words and best.score - rival.score < (CLOSE_IF_TERSE if is_terse else CLOSE):
                return asking_back.which_area([self.intents[one.label].tool for one in (best, rival)])
        return None

    def _offered(self, best: Candidate, text: str) -> Route:
        name = self.intents[best.label].tool
        card = asking_back.instead(self.context.machine.areas.tools[name], self._arguments(name, text), best.strays)
        return Route(best.label, name, text, "guess", card=card)

    def _routed(self, candidate: Candidate, text: str, layer: Layer) -> Route:
        label, reading = candidate.label, candidate.reading
        if label == TALK_LABEL:
            return Route(label, TALK, text, layer)
        if not (intent := self.intents.get(label)):
            return Route(label, TALK, text, layer, card=asking_back.NOT_KEPT)
        route = Route(label, intent.tool, text, layer)
        if not reading:
            unmet, rest = strays.unmet(intent, text)
            if unmet:
                return replace(self._offered(replace(candidate, strays=unmet), rest), text=text, layer=layer)
            return replace(route, arguments=self._arguments(intent.tool, text))
        if not reading.left_over:
            return replace(route, query=reading.query, set_aside=reading.set_aside)
        if intent.fallback and not reading.query.period and reading.query.aggregate == "list":
            return replace(route, tool=intent.fallback, arguments=self._arguments(intent.fallback, text))
        subject = " ".join(reading.unknown) if reading.evidence >= 1 and reading.has("much", "count") else ""
        return replace(route, card=asking_back.left_over(reading, self.reader.tables), subject=subject)

    def _arguments(self, tool: str, text: str) -> dict[str, object]:
        fields = self.context.machine.areas.tools[tool].arguments.model_fields
        arguments: dict[str, object] = {"text": text} if "text" in fields else {}
        southern = self.context.profile.is_southern
        if "period" in fields and (phrase := timephrases.find(self.spelled(text), self.context.now, southern=southern)):
            arguments["period"] = phrase.span
        return arguments


def _only_refuses(reading: QueryReading) -> bool:
    """ "No fish, ever" is a rule, and asks for no list of the other meals."""
    kinds = [tag.kind for tag in reading.tags if tag.kind not in ("filler", "break", "ever", "and", "or")]
    return kinds[:1] == ["not"] and set(kinds) == {"not", "name"}
