from dataclasses import replace

import pytest

from common.errors import Conflict
from panels import chats
from panels.chats import finding, keeping
from panels.memory import browsing, graph, likeness, review, telling


@pytest.fixture
def isolated(life):
    return replace(life, project=keeping.add_project(life, "Secret", isolated=True).id)


def all_that_is_seen(life):
    question = "Who met Ana at the party?"
    seen = [life.recall(question, 50), graph.drawn(life), graph.notes_behind(life, "ana", 50), review.due(life)]
    seen += [telling.context_notes(life, question, 10), telling.answer_from_notes(life, "Where do I work?")]
    return str([*seen, finding.find(life, "Ana", 50), browsing.listed(life, (), 50), likeness.duplicates(life)])


def test_nothing_crosses_an_isolated_projects_edge(life, isolated, say):
    for inside, place in ((life, "Outerton"), (isolated, "Innerton")):
        say(f"I met Ana in {place}.", inside=inside)
        say(f"Remember I work at {place}", inside=inside)
    assert "Outerton" in all_that_is_seen(life)
    assert "Innerton" not in all_that_is_seen(life)
    assert "Innerton" in all_that_is_seen(isolated)
    assert "Outerton" not in all_that_is_seen(isolated)
    say("Forget where I work", inside=isolated)
    assert "Outerton" in say("Where do I work?").headline


def test_moving_a_chat_or_sharing_a_project_moves_its_memory(life, isolated, say):
    say("Remember I work at Acme")
    _, chat = chats.open_chat(life, None)
    say("Remember I now work at Globex", chat)
    keeping.move_chat(life, chat, isolated.project)
    assert "Acme" in say("Where do I work?").headline
    keeping.change_project(life, isolated.project, None, isolated=False)
    assert "Globex" in say("Where do I work?").headline


def test_an_isolated_project_never_spills_when_deleted(life, isolated, say, texts):
    say("Remember the cake is lemon", inside=isolated)
    with pytest.raises(Conflict):
        keeping.delete_project(life, isolated.project, with_chats=False)
    keeping.delete_project(life, isolated.project, with_chats=True)
    assert (texts("cake"), keeping.listed(life, 9)) == ([], [])


def test_deleting_a_chat_keeps_only_what_was_asked_to_be_remembered(life, say):
    _, chat = chats.open_chat(life, None)
    say("I love figs.", chat)
    say("Remember my shoe size is 42", chat)
    keeping.delete_chat(life, chat)
    assert [hit.note.text for hit in life.recall("figs shoe").hits] == ["my shoe size is 42"]


def test_a_chat_is_named_and_a_long_one_summarised(life, say):
    _, chat = chats.open_chat(life, None)
    say("Hi! Can you plan a week in Portugal for me.", chat)
    say("The Portugal budget is 900 euros.", chat)
    assert (keeping.listed(life, 1)[0].title, chats.summary(life, chat)) == ("Plan a week in Portugal for me", "")
    for _ in range(14):
        say("ok", chat)
    assert "The Portugal budget is 900 euros." in chats.summary(life, chat)


def test_chats_are_found_by_title_by_reply_and_not_by_the_search_itself(life, say):
    _, first = chats.open_chat(life, None)
    say("Hello there.", first)
    chats.add_message(life, first, "assistant", "Try a quince tart.")
    keeping.rename_chat(life, first, "Baking")
    assert [[found.chat.id for found in finding.find(life, q, 9)] for q in ("baking", "quince")] == [[first]] * 2
    say("search my chats for quince")
    assert [item.title for item in telling.search_chats(life, "quince").card.items] == ["Baking"]
