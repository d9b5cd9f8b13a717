"""Answers a question with the user's own words, or says that the notes do not hold the answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import rag
from core import wording
from core.cards import Action, Answer, Card, Fact, Item
from core.db import notes, projects
from core.db.notes import KEPT, MEMORIES, Note
from core.language import facts, speech, timephrases, words
from core.language.words import terms
from core.search import search_terms
from core.search.search_terms import SearchTerms
from features.notes.logic import answers, judging, matching, spelling, updates
from features.notes.logic.comparing import WordMatch
from features.notes.logic.judging import POSSIBLE, SURE, Judge
from features.notes.services import browsing, changed_facts, profile_limits
from features.shared.context import Context

LOOKED_AT, COMPARED, SHOWN = 15, 7, 4
READ_CLOSELY, MOST_WINDOWS = 3, 6
READ_CHARS = 180
"""Once the cross-encoder has had this much of questions and texts, about three short pairs, it is given no more."""
AS_GOOD = 0.03
PROFILE_QUESTIONS = {"allergies": r"allerg|intoleran", "diet": r"\bdiet", "injury_limits": r"\binjur"}


@dataclass(frozen=True)
class AnsweringNote:
    note: Note
    text: str
    score: float = 0


@dataclass(frozen=True)
class Wording:
    hit: rag.Hit
    text: str
    wording: str
    """What the question is compared with: `text`, or a statement that it replaced."""

    @property
    def is_dated(self) -> bool:
        """An entry's own date says when, so its text need not."""
        return not self.hit.note.standalone or self.hit.note.kind in ("event", "note")


def recalled(context: Context, query: str, k: int) -> list[rag.Hit]:
    """The best `k` of all notes, and the best memories too, which years of entries could crowd out."""
    hits = [*context.recall(query, k).hits, *context.recall(query, 1 + k // 3, MEMORIES).hits]
    return list({hit.note.id: hit for hit in hits}.values())


def current_sentences(context: Context, hits: Sequence[rag.Hit]) -> dict[int, list[str]]:
    """What each hit states that still holds: no question, no request, and nothing that a later fact replaced."""
    with context.workspace.read() as db:
        learned = notes.learned_from(db, [hit.note.id for hit in hits])
    outdated = {(note.parent, note.quote) for note in learned if note.replaced}
    return {
        hit.note.id: [
            sentence
            for sentence in speech.statements(hit.passage, hit.note.kind == "chat")
            if not hit.note.replaced and (hit.note.id, sentence) not in outdated
        ]
        for hit in hits
    }


def answer(context: Context, question: str) -> Answer:
    asked = search_terms.parse(matching.plain_question(question), context.now, context.profile.is_southern)
    if from_profile := _from_profile(context, asked):
        return from_profile
    nearest: list[AnsweringNote] = []
    if re.search(r"\b(?:know|remember) about me\b|\bwhat do you (?:know|remember)\W*$", question, re.IGNORECASE):
        found = [AnsweringNote(note, note.text) for note in browsing.listed(context, (), 12)]
    else:
        found = _by_attribute(context, asked)
        judged = [] if found else _judged(context, asked)
        found = found or _in_order(context, asked, [each for each in judged if each.score >= SURE])
        nearest = [each for each in judged if POSSIBLE <= each.score < SURE][:2]
    if found and answers.EARLIER.search(question):
        before = [
            note for note in browsing.earlier(context, found[0].note) if not browsing.repeats(note, found[0].note)
        ]
        found = [AnsweringNote(note, note.text) for note in before] or (
            [] if answers.asked_attribute(question) else found
        )
    if not found and nearest:
        headline = "I can't be sure that your notes say. This is the nearest that they have."
        return Answer(Card("unknown", headline, [item(context, each.note, each.text) for each in nearest]))
    if not found:
        advice = "You can tell me with “Remember that …”."
        return Answer(Card("unknown", f"I don't have that in your notes. {advice}"))
    return _card(context, found)


def _from_profile(context: Context, asked: SearchTerms) -> Answer | None:
    about_me = re.search(r"\b(?:am i|do i|my (?:allerg|diet|injur))", asked.text, re.IGNORECASE)
    for field, pattern in PROFILE_QUESTIONS.items():
        values = [limit.value for limit in profile_limits.held(context) if limit.field == field]
        if about_me and values and re.search(pattern, asked.text, re.IGNORECASE):
            headline = f"Your profile has, under {field.replace('_', ' ')}: {wording.listing(values)}."
            return Answer(Card("memory", headline, actions=[Action("Open settings", href="#settings")]))
    return None


def _by_attribute(context: Context, asked: SearchTerms) -> list[AnsweringNote]:
    with context.workspace.read() as db:
        chain = notes.of_attribute(db, projects.realm(db, context.project), answers.asked_attribute(asked.text))
    return [AnsweringNote(note, note.text) for note in chain[:1] if not asked.period]


def _promise(hit: rag.Hit, share_found: float) -> float:
    return hit.closeness + share_found / 2 + hit.note.standalone / 4


def _promising(hits: Sequence[rag.Hit], wanted: Collection[str]) -> list[rag.Hit]:
    """The likeliest few, and any other that has every wanted term. Lining up a text's words takes a millisecond."""
    shares = {hit: len(set(wanted).intersection(terms(hit.passage))) / max(1, len(set(wanted))) for hit in hits}
    ranked = sorted(hits, key=lambda hit: -_promise(hit, shares[hit]))
    memories = [hit for hit in ranked if hit.note.kind in MEMORIES]  # which may answer in other words
    best = {*ranked[:COMPARED], *memories[:READ_CLOSELY]}
    return [hit for hit in hits if hit in best or shares[hit] == 1 or not wanted]


def _wordings(context: Context, asked: SearchTerms) -> list[Wording]:
    """The sentences that may answer. A fact that was replaced still leads to the one that took its place."""
    wanted, attribute = answers.wanted_terms(asked), answers.asked_attribute(asked.text)
    hits = _promising([hit for hit in recalled(context, asked.text, LOOKED_AT) if _in_period(asked, hit)], wanted)
    sentences, found = current_sentences(context, hits), []
    for hit in hits:
        fitting = [text for text in answers.windows(sentences[hit.note.id]) if answers.fits(asked, text)]
        if hit.note.replaced and hit.note.standalone and answers.fits(asked, hit.note.text):
            current = browsing.chain_of(context, hit.note)[0]
            found.append(Wording(replace(hit, note=current), current.text, hit.note.text))
        elif hit.note.standalone and fitting:
            older = [old.text for old in browsing.earlier(context, hit.note)[:2] if answers.fits(asked, old.text)]
            found += [Wording(hit, hit.note.text, text) for text in older]
        # "Work" and "live" turn up in all sorts of sentences that do not say where.
        if attribute in ("work", "home") and not hit.note.standalone:
            fitting = [text for text in fitting if facts.attribute(text) == attribute]
        # A log of workouts or meals mentions many things, and says of none what it is.
        if answers.MY_VALUE.search(asked.text) and not hit.note.standalone:
            fitting = [text for text in fitting if hit.note.kind != "event" and answers.gives_value(wanted, text)]
        if fitting:
            text = _fullest(fitting, wanted, by_other_names=len(found) < READ_CLOSELY)
            found.append(Wording(hit, answers.with_sequel(text, sentences[hit.note.id], wanted), text))
    return found


def _fullest(texts: Sequence[str], wanted: Collection[str], by_other_names: bool) -> str:
    """The one that lacks the fewest of the wanted terms. Looking up their other names takes ten times as long."""
    ranked = sorted(texts, key=lambda text: len(set(wanted).difference(terms(text))))
    if not by_other_names or len(ranked) == 1:
        return ranked[0]
    return min(ranked[:MOST_WINDOWS], key=lambda text: len(matching.missing(wanted, text)))


def _judged(context: Context, asked: SearchTerms) -> list[AnsweringNote]:
    """Each with the chance that it answers, the likeliest first. Until the models are there, by its words alone."""
    encoder, reranker = context.machine.models.encoder.value, context.machine.models.reranker.value
    question = _without_period(context, asked)
    wordings = _wordings(context, asked)
    if encoder:
        question = spelling.spelled(question, [each.wording for each in wordings], encoder.knows)
    judge = Judge(reranker.relevance, encoder.embed) if encoder and reranker else None
    people = {name for each in wordings if each.hit.note.standalone for name in matching.people_named(each.wording)}
    compared = [(each, WordMatch(question, each.wording, each.is_dated, people)) for each in wordings]
    likely = [(each, words) for each, words in compared if not words.is_ruled_out]
    likely.sort(key=lambda pair: -_promise(pair[0].hit, pair[1].share_found))
    chances: dict[int, AnsweringNote] = {}
    read = 0
    for each, comparison in likely:
        note = each.hit.note
        about_a_period = bool(asked.period) and not asked.text.lower().startswith("who")
        whole = comparison.is_whole and (bool(comparison.found) or about_a_period)
        chance = 0.0
        if judge and comparison.asked and read < READ_CHARS:
            chance = judging.chance(judge.evidence(comparison))
            read += len(question) + len(each.wording)
        if comparison.is_in_doubt:
            chance = min(chance, (POSSIBLE + SURE) / 2)
        # The judge is fitted on single facts. A passage of an entry that has all of the words is worth quoting.
        if whole and (not judge or not note.standalone or not comparison.asked):
            chance = max(chance, SURE)
        if note.id not in chances or chance > chances[note.id].score:
            chances[note.id] = AnsweringNote(note, each.text, chance)
    return sorted(chances.values(), key=lambda each: -each.score)


def _without_period(context: Context, asked: SearchTerms) -> str:
    phrase = timephrases.find(asked.text, context.now) if asked.period else None
    return phrase.removed_from(asked.text) if phrase else asked.text


def _in_order(context: Context, asked: SearchTerms, found: Sequence[AnsweringNote]) -> list[AnsweringNote]:
    """Of answers that are about as good, the latest is the likeliest to be true."""
    sources = {each.note.parent for each in found}
    found = [each for each in found if each.note.id not in sources]
    if not found:
        return []
    rivals = found
    if asked.period or not re.search(r"(?:last|latest|recently)", asked.text):
        told = [each for each in found if each.note.standalone] or found
        rivals = [each for each in told if each.score >= told[0].score - AS_GOOD]
        rivals += [each for each in told if updates.shared_topic(each.text, told[0].text) == 1]
    best = max(rivals, key=lambda each: each.note.at)
    later = changed_facts.possible_update(context, best.note, best.text)
    first = [AnsweringNote(later, later.text), best] if later else [best]
    return [*first, *(each for each in found if each.note not in [one.note for one in first])][:SHOWN]


def _in_period(asked: SearchTerms, hit: rag.Hit) -> bool:
    if not (period := asked.period) or period.start <= hit.note.at < period.end:
        return True
    spans = [phrase.span for phrase in timephrases.find_all(hit.passage, hit.note.at)]
    named = bool(asked.time_terms) and not matching.missing(asked.time_terms, hit.passage) and hit.note.standalone
    return named or any(span.start < period.end and period.start < span.end for span in spans)


def item(context: Context, note: Note, text: str) -> Item:
    origin = browsing.origin(context, note)
    opening = [Action("Open", href=origin.link)] if origin.link else []
    detail = f"{origin.words} on {wording.day(note.at)}"
    return Item(wording.shorten(text, 240), detail, actions=opening, data={"id": note.id})


def _card(context: Context, found: Sequence[AnsweringNote]) -> Answer:
    note, text = found[0].note, wording.shorten(found[0].text, 400)
    timeless = note.kind in KEPT and not (note.replaced or words.speaker(text) or timephrases.find(text, note.at))
    said = f"{browsing.origin(context, note).words} on {wording.day(note.at)}: “{text}”"
    headline = answers.addressed(text) if timeless else said
    items = [item(context, each.note, each.text) for each in found]
    before = [old for old in browsing.earlier(context, note) if not browsing.repeats(old, note)][:2]
    items += [replace(item(context, old, old.text), badge="Earlier") for old in before if not note.replaced]
    with context.workspace.write() as db:
        notes.mark_used(db, [note.id], context.now)
    return Answer(Card("memory", headline, items), facts=[] if timeless else [Fact(wording.shorten(said, 150))])
