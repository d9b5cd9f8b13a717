"""What a chat can ask of memory: remember, forget, answer, search, and give a prompt its notes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import rag
from features import timephrases, wording
from features.cards import Action, Answer, Card, Item
from features.recall import answers, asking, facts, speech, words
from features.recall.limits import named_in, takes_back
from panels.chats import finding
from panels.life import Life
from panels.memory import answering, browsing, forgetting, graph, learning, limits
from panels.memory.answering import Found
from store import chats, notes
from store.notes import TOLD, Note

CHOICES, NEIGHBOURS = 6, 2
ALSO_CALLED = {"work": "work job employer", "home": "live home address", "car": "car"}


def remember(life: Life, text: str, source: str = "") -> Answer:
    """`source` is the chat line that said it, as in `message:12`."""
    text = facts.without_news(speech.without_command(text))
    if not words.terms(text):
        return Answer(Card("clarify", "What should I remember?"))
    browsing.check_text(life, text)
    stated = [limit for sentence in words.sentences(text) for limit in limits.stated(sentence)]
    named = [limit for limit in limits.held(life) if named_in(text, limit)]
    if named and not stated and takes_back(text) and not facts.of_another(text):
        return limits.confirm_lifting(named, forget=False)
    new = [_told(life, part, source) for part in _parts(text, bool(stated)) if not limits.stated(part)]
    with life.workspace.write("notes"):
        # The memory is now this fact's one home, so that Undo leaves no copy to answer from.
        rag.drop_sources(life.workspace, [source])
        ids = browsing.add(life, new)
        added = limits.add(life, stated)

    said = [answers.addressed(wording.shorten(note.text, 200)) for note in new]
    lines = [f"I'll remember: {' '.join(said)}"] * bool(said)
    if stated:
        lines.append(limits.promise(stated))
    replaced = [
        replace(answering.item(life, old, old.text), badge="Replaced")
        for note in (browsing.get(life, note_id) for note_id in ids)
        for old in browsing.earlier(life, note)[:1]
        if not browsing.repeats(old, note)
    ]
    undo = [Action("Undo", "DELETE", "/api/notes", {"ids": ids, "limits": added})] if ids or added else []
    return Answer(Card("remembered", " ".join(lines), replaced, actions=undo, data={"ids": ids}))


def _parts(text: str, split: bool) -> list[str]:
    """One note, unless a part of it may be replaced by itself later or belongs in the profile."""
    sentences = words.sentences(text)
    clauses = [clause for sentence in sentences for clause in facts.clauses(sentence)]
    if 1 < len(clauses) <= CHOICES and (split or all(map(facts.attribute, clauses))):
        return clauses
    return [text]


def _told(life: Life, text: str, source: str) -> Note:
    message = source.partition(":")[2] if source.startswith("message:") else ""
    note = Note(text, life.now, facts.kind_of(text), f"{TOLD}:{message}".rstrip(":"), life.project)
    note = replace(note, importance=facts.importance(note.confidence))
    happens = (facts.in_the_past(text) or facts.PASSING.search(text)) and timephrases.find(text, life.now)
    if happens and note.kind == "fact" and not facts.attribute(text):
        return replace(note, kind="event")
    return replace(note, attribute=learning.attribute_for(life, text))


def forget(life: Life, what: str) -> Answer:
    what = speech.without_command(what)
    wanted = answers.wanted_terms(replace(asking.parse(what, life.now), terms=words.terms(what)))
    if re.fullmatch(r"(?:everything|all|it all)(?: (?:about me|you know.*))?\W*", what, re.IGNORECASE):
        headline = "Nothing was forgotten. To start again with nothing, erase your data in Settings."
        return Answer(Card("clarify", headline, actions=[Action("Open settings", href="#settings/data")]))
    if not (wanted := [term for term in wanted if term != "everyth"]):
        return Answer(Card("clarify", "Nothing was forgotten. To erase something, say what it is."))
    matches = _matches(life, what, wanted)
    clear = [match for match in matches if match.score == 1]
    named = [limit for limit in limits.held(life) if not answers.missing(wanted, limits.describe(limit))]
    if named or (not clear and (named := [limit for limit in limits.held(life) if named_in(what, limit)])):
        return limits.confirm_lifting(named, forget=True)
    if len(clear) == 1 and (clear[0].note.standalone or clear[0].note.kind == "chat"):
        note, text = clear[0].note, clear[0].text
        if len(words.terms(text)) <= 12 * len(wanted):
            return Answer(forgetting.forget_note(life, note.id, None if text == note.text else text))
    if not matches:
        return Answer(Card("clarify", "I found nothing like that, so nothing was forgotten."))
    headline = "Nothing was forgotten yet. " + ("Is it this?" if len(clear or matches) == 1 else "Which do you mean?")
    return Answer(Card("confirm", headline, [_choice(life, match) for match in (clear or matches)[:CHOICES]]))


def _matches(life: Life, what: str, wanted: Sequence[str]) -> list[Found]:
    """The distinct things that may be meant, scored by their share of the words. A memory stands for its sources."""
    hits = answering.recalled(life, what.replace('"', " "), 30)
    found: list[Found] = []
    for hit in sorted(hits, key=lambda hit: (not hit.note.standalone, hit.note.replaced)):
        short = hit.note.standalone and len(hit.note.text) <= answers.WINDOW_CHARS
        for text in [hit.note.text] if short else speech.statements(hit.passage, hit.note.kind == "chat"):
            also = ALSO_CALLED.get(hit.note.attribute.partition(" ")[0], "")
            share = 1 - len(set(wanted) - set(words.terms(f"{text} {also}"))) / len(set(wanted))
            if share >= 0.5 or (short and hit.good):
                found.append(Found(hit.note, text, share))
    things: list[Found] = []
    covered: list[Note] = []
    for match in sorted(found, key=lambda match: -match.score):
        if not any(_is_same_thing(match, note) for note in covered):
            things.append(match)
            covered += [replace(match.note, text=match.text), *browsing.earlier(life, match.note)]
    return things


def _is_same_thing(match: Found, note: Note) -> bool:
    if match.note.standalone:
        return match.note.id == note.id and match.text == note.text
    source = (match.note.id, match.text) == (note.parent, note.quote)
    return source or (match.note.kind != "event" and answers.Echo(note.text).restated_in(match.text))


def _choice(life: Life, match: Found) -> Item:
    note, shown = match.note, answering.item(life, match.note, match.text)
    if note.kind == "event" and not note.standalone:
        return replace(shown, reasons=["This is a logged record. Delete it in its own panel."])
    body = {} if match.text == note.text and note.kind != "entry" else {"sentence": match.text}
    label = "Forget, but keep the entry" if note.kind == "entry" else "Forget"
    return replace(shown, actions=[Action(label, "POST", f"/api/notes/{note.id}/forget", body), *shown.actions])


def answer_from_notes(life: Life, question: str) -> Answer:
    """The card's kind is `unknown` when the notes do not answer."""
    return answering.answer(life, question)


def search_chats(life: Life, query: str) -> Answer:
    with life.workspace.read() as db:
        last = chats.latest_message(db)
    asking_now = (
        last and last.role == "user" and query.lower() in last.text.lower() and not speech.statements(last.text, True)
    )
    results = finding.find(life, query, CHOICES, skip=last.id if last and asking_now else None) if query.strip() else []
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


def context_notes(life: Life, message: str, k: int) -> list[Note]:
    """Up to `k` notes for a prompt, best first, each cut to the part that bears on the message and still holds."""
    hits = [hit for hit in life.recall(message, 2 * k + 2).hits if hit.good and hit.note.text != message]
    near = [rag.Hit(note, 0, note.text[: words.PASSAGE_CHARS]) for note in graph.one_hop(life, message, NEIGHBOURS)]
    sentences, wanted = answering.current_sentences(life, [*hits, *near]), set(words.terms(message))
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
    if used := [note.id for note in chosen if note.standalone]:
        with life.workspace.write() as db:
            notes.mark_used(db, used, life.now)
    return chosen


def _from_best(sentences: Sequence[str], wanted: set[str]) -> str:
    """A prompt keeps only the start of a long note, so that has to be the part that matters."""
    if len(whole := " ".join(sentences)) <= facts.LONGEST:
        return whole
    best = max(range(len(sentences)), key=lambda n: len(wanted.intersection(words.terms(sentences[n]))))
    return " ".join(sentences[best : best + 2])
