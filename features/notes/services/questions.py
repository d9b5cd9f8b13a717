"""What a chat can ask of memory: remember, forget, answer, search, and give a prompt its notes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import rag
from core import wording
from core.cards import Action, Answer, Card, Item
from core.db import chats, notes
from core.db.notes import MEMORIES, TOLD, Note
from core.language import facts, speech, stance, timephrases, words
from core.search import search_terms
from core.subjects import CoreSubject
from features.notes.logic import answers, matching, updates
from features.notes.logic.stated_limits import named_in, takes_back
from features.notes.services import (
    answering,
    browsing,
    changed_facts,
    chat_search,
    forgetting,
    graph,
    learning,
    overview,
    profile_limits,
)
from features.notes.services.answering import AnsweringNote
from features.shared.context import Context
from features.shared.undo import undoable

CHOICES, NEIGHBOURS, NEAREST = 6, 2, 4
ALSO_CALLED = {"work": "work job employer", "home": "live home address", "car": "car"}


@undoable
def remember(context: Context, text: str, source: str = "") -> Answer:
    """`source` is the chat line that said it, as in `message:12`."""
    text = facts.without_news(speech.without_command(text))
    first, mark, rest = text.partition("?")
    if mark and rest.strip() and not stance.question(first):  # the mark belongs to "can you remember"
        text = f"{first}.{rest}"
    if not words.terms(text):
        return Answer(Card("clarify", "What should I remember?"))
    corrected = None
    if value := updates.bare_value(text):
        corrected = changed_facts.last_mentioned(context)
        text = updates.with_value(corrected.text, value) if corrected else ""
        if not text:
            return Answer(Card("clarify", f"What is {value}? Tell me in a whole sentence, and I'll remember it."))
    browsing.check_text(context, text)
    stated = [limit for sentence in words.sentences(text) for limit in profile_limits.stated(sentence)]
    named = [limit for limit in profile_limits.held(context) if named_in(text, limit)]
    if not stated and (lifted := profile_limits.lift_in_words(context, text)):
        return lifted
    if named and not stated and takes_back(text) and not facts.of_another(text):
        return profile_limits.confirm_lifting(named, forget=False)
    parts = [part for part in _parts(text, bool(stated)) if facts.of_another(part) or not profile_limits.stated(part)]
    new = [_told(context, part, source) for part in parts]
    if corrected and corrected.attribute:
        new = [replace(note, attribute=corrected.attribute) for note in new]
    with context.workspace.write(CoreSubject.NOTES):
        # The memory is now this fact's one home, so that Undo leaves no copy to answer from.
        with context.workspace.unlogged():
            rag.drop_sources(context.workspace, [source])
        ids = browsing.add(context, new)
        profile_limits.add(context, stated)

    said = [answers.addressed(wording.shorten(note.text, 200)) for note in new]
    lines = [f"I'll remember: {' '.join(said)}"] if said else []
    if stated:
        lines.append(profile_limits.promise(context, stated))
    replaced = [
        replace(answering.item(context, old, old.text), badge="Replaced")
        for note in (browsing.get(context, note_id) for note_id in ids)
        for old in browsing.earlier(context, note)[:1]
        if not browsing.repeats(old, note)
    ]
    return Answer(Card("remembered", " ".join(lines), replaced, data={"ids": ids}))


def _parts(text: str, split: bool) -> list[str]:
    """One note, unless a part of it may be replaced by itself later or belongs in the profile."""
    sentences = words.sentences(text)
    clauses = [clause for sentence in sentences for clause in facts.clauses(sentence)]
    if 1 < len(clauses) <= CHOICES and (split or all(map(facts.attribute, clauses))):
        return clauses
    return [text]


def _told(context: Context, text: str, source: str) -> Note:
    message = source.partition(":")[2] if source.startswith("message:") else ""
    note = Note(text, context.now, facts.kind_of(text), f"{TOLD}:{message}".rstrip(":"), context.project)
    note = replace(note, importance=facts.importance(note.confidence))
    happens = (facts.in_the_past(text) or facts.PASSING.search(text)) and timephrases.find(text, context.now)
    if happens and note.kind == "fact" and not facts.attribute(text) and not changed_facts.changed_by(context, text):
        return replace(note, kind="event")
    return replace(note, attribute=learning.attribute_for(context, text))


def forget(context: Context, what: str) -> Answer:
    what = speech.without_command(what)
    wanted = answers.wanted_terms(replace(search_terms.parse(what, context.now), terms=words.terms(what)))
    if re.fullmatch(r"(?:everything|all|it all)(?: (?:about me|you know.*))?\W*", what, re.IGNORECASE):
        headline = "Nothing was forgotten. To start again with nothing, erase your data in Settings."
        return Answer(Card("clarify", headline, actions=[Action("Open settings", href="#settings/data")]))
    if not (wanted := [term for term in wanted if term != "everyth"]):
        return Answer(Card("clarify", "Nothing was forgotten. To erase something, say what it is."))
    matches = _matches(context, what, wanted)
    clear = [match for match in matches if match.score == 1]
    named = [
        limit for limit in profile_limits.held(context) if not matching.missing(wanted, profile_limits.describe(limit))
    ]
    if named or (not clear and (named := [limit for limit in profile_limits.held(context) if named_in(what, limit)])):
        return profile_limits.confirm_lifting(named, forget=True)
    if len(clear) == 1 and (clear[0].note.standalone or clear[0].note.kind == "chat"):
        note, text = clear[0].note, clear[0].text
        if len(words.terms(text)) <= 12 * len(wanted):
            return Answer(forgetting.forget_note(context, note.id, None if text == note.text else text))
    if not matches:
        return Answer(Card("clarify", "I found nothing like that, so nothing was forgotten."))
    headline = "Nothing was forgotten yet. " + ("Is it this?" if len(clear or matches) == 1 else "Which do you mean?")
    return Answer(Card("confirm", headline, [_choice(context, match) for match in (clear or matches)[:CHOICES]]))


def _matches(context: Context, what: str, wanted: Sequence[str]) -> list[AnsweringNote]:
    """The distinct things that may be meant, scored by their share of the words. A memory stands for its sources."""
    hits = answering.recalled(context, what.replace('"', " "), 30)
    found: list[AnsweringNote] = []
    for hit in sorted(hits, key=lambda hit: (not hit.note.standalone, hit.note.replaced)):
        short = hit.note.standalone and len(hit.note.text) <= answers.WINDOW_CHARS
        for text in [hit.note.text] if short else speech.statements(hit.passage, hit.note.kind == "chat"):
            also = ALSO_CALLED.get(hit.note.attribute.partition(" ")[0], "")
            share = 1 - len(set(wanted) - set(words.terms(f"{text} {also}"))) / len(set(wanted))
            if share >= 0.5 or (short and hit.good):
                found.append(AnsweringNote(hit.note, text, share))
    things: list[AnsweringNote] = []
    covered: list[Note] = []
    for match in sorted(found, key=lambda match: -match.score):
        if not any(_is_same_thing(match, note) for note in covered):
            things.append(match)
            covered += [replace(match.note, text=match.text), *browsing.earlier(context, match.note)]
    return things


def _is_same_thing(match: AnsweringNote, note: Note) -> bool:
    if match.note.standalone:
        return match.note.id == note.id and match.text == note.text
    source = (match.note.id, match.text) == (note.parent, note.quote)
    return source or (match.note.kind != "event" and answers.Echo(note.text).restated_in(match.text))


def _choice(context: Context, match: AnsweringNote) -> Item:
    note, shown = match.note, answering.item(context, match.note, match.text)
    if note.kind == "event" and not note.standalone:
        return replace(shown, reasons=["This is a logged record. Delete it in its own panel."])
    body = {} if match.text == note.text and note.kind != "entry" else {"sentence": match.text}
    label = "Forget, but keep the entry" if note.kind == "entry" else "Forget"
    return replace(shown, actions=[Action(label, "POST", f"/api/notes/{note.id}/forget", body), *shown.actions])


def is_about_a_memory(context: Context, text: str) -> bool:
    """Even with no "my": a memory has one of its names or relatives, a word after its "the", or all of its words."""
    asked = set(words.terms(text))
    definite = set(words.terms(" ".join(re.findall(r"\bthe (\w+)", text, re.IGNORECASE))))
    for note in (hit.note for hit in context.recall(text, NEAREST, MEMORIES).hits):
        shared = [word for word in matching.content_words(note.text) if word.term in asked]
        if any(word.term in matching.PEOPLE or matching.may_be_a_name(word, note.text) for word in shared):
            return True
        lacking = matching.missing(asked, note.text)
        if definite - lacking or (len(asked) > 1 and not lacking):
            return True
    return False


def answer_from_notes(context: Context, question: str) -> Answer:
    """The card's kind is `unknown` when the notes do not answer."""
    return overview.notes_on_a_subject(context, question) or answering.answer(context, question)


def search_chats(context: Context, query: str) -> Answer:
    if from_notes := overview.notes_on_a_subject(context, query):
        return from_notes
    with context.workspace.read() as db:
        last = chats.latest_message(db)
    asking_now = (
        last and last.role == "user" and query.lower() in last.text.lower() and not speech.statements(last.text, True)
    )
    results = (
        chat_search.find(context, query, CHOICES, skip=last.id if last and asking_now else None)
        if query.strip()
        else []
    )
    if not (found := [(each.chat, each.message, "".join(text for text, _ in each.snippet)) for each in results]):
        return Answer(Card("unknown", "I found nothing about that in your chats."))
    items = [
        Item(
            chat.title,
            text,
            wording.day(message.at if message else chat.updated),
            actions=[Action("Open", href=f"#chat/{chat.id}")],
        )
        for chat, message, text in found
    ]
    best = f"On {items[0].value}: “{items[0].detail or items[0].title}”"
    headline = f"That came up in {wording.count(len(items), 'chat')}. {best}"
    return Answer(Card("chats", headline, items))


def context_notes(context: Context, message: str, k: int) -> list[Note]:
    """Up to `k` notes for a prompt, best first, each cut to the part that bears on the message and still holds."""
    hits = [hit for hit in context.recall(message, 2 * k + 2).hits if hit.good and hit.note.text != message]
    near = [rag.Hit(note, 0, note.text[: words.PASSAGE_CHARS]) for note in graph.one_hop(context, message, NEIGHBOURS)]
    sentences, wanted = answering.current_sentences(context, [*hits, *near]), set(words.terms(message))
    sources = {hit.note.parent for hit in hits}

    def cut(found: Sequence[rag.Hit]) -> dict[int, Note]:
        return {
            hit.note.id: replace(hit.note, text=_from_best(sentences[hit.note.id], wanted))
            for hit in found
            if sentences[hit.note.id] and hit.note.id not in sources and hit.note.text != message
        }

    direct = list(cut(hits).values())
    extra = [note for note in cut(near).values() if note not in direct[:k]]
    room = max(k - len(extra), (2 * k + 2) // 3)
    chosen = list({note.id: note for note in [*direct[:room], *extra]}.values())[:k]
    context.consult(chosen)
    if used := [note.id for note in chosen if note.standalone]:
        with context.workspace.write() as db:
            notes.mark_used(db, used, context.now)
    return chosen


def _from_best(sentences: Sequence[str], wanted: set[str]) -> str:
    """A prompt keeps only the start of a long note, so that has to be the part that matters."""
    if len(whole := " ".join(sentences)) <= facts.LONGEST:
        return whole
    best = max(range(len(sentences)), key=lambda n: len(wanted.intersection(words.terms(sentences[n]))))
    return " ".join(sentences[best : best + 2])
