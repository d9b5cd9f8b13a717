from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memory
import rag
from core.db.notes import Note
from features.health.services import editing
from features.money.connections import of_review
from features.money.logic import verdicts
from features.money.logic.categories import ESSENTIAL
from features.money.logic.recurring.schedule import MONTHLY, Charge
from features.money.logic.recurring.series import Series
from features.money.services import recurring
from features.money.services.review import review
from features.shared import goals
from server import workspaces
from tests.money.helpers import ENDS, TODAY, every, monthly, store


def judged(context):
    return {item.title: (item.badge, " ".join(item.reasons)) for item in review(context).card.items}


def series(name, category, prices):
    charges = [Charge(day.toordinal(), -cents, 0, category, name) for day, _, cents in monthly(name, prices)]
    return Series(1, name, 1, "USD", MONTHLY, charges, category)


@pytest.mark.parametrize(
    ("note", "call"),
    [
        ("Hulu has been unused since March.", "CANCEL"),
        ("I pay for Hulu but never watch it.", "CANCEL"),
        ("I never watch Netflix, I only use Hulu.", "KEEP"),
        ("I didn't watch Hulu last night.", "KEEP"),
        ("Don't cancel Hulu.", "KEEP"),
        ("Am I not using Hulu?", "KEEP"),
    ],
)
def test_what_notes_say(context, note, call):
    store(context, monthly("HULU", [1799] * 6))
    assert judged(context)["Hulu"][0] == "KEEP"
    rag.add_notes(context.workspace, [Note(note, datetime(2025, 5, 1))])
    assert judged(context)["Hulu"][0] == call


def test_the_card_and_its_facts(context):
    store(
        context,
        [*monthly("HULU", [1799] * 6), *monthly("NETFLIX", [1549] * 5 + [1799]), *monthly("CITY POWER", [9000] * 6)],
    )
    rag.add_notes(context.workspace, [Note("Hulu is unused.", datetime(2025, 5, 1))])
    answer = review(context)
    assert answer.card.headline == "Cancel Hulu to save $215.88 a year, and watch 1 other."
    assert [(fact.text, fact.subject, fact.verdict) for fact in answer.facts] == [
        ("Hulu: cancel, unused, $18 a month", "Hulu", "cancel"),
        ("Netflix: monitor, price up", "Netflix", "watch"),
        ("City Power: keep, essential", "City Power", "keep"),
    ]


def test_each_kind_of_evidence(context):
    memory.update_profile(context.workspace, monthly_budget=2400)
    lines = [
        *monthly("SPOTIFY", [1199] * 6),
        *monthly("TIDAL", [1099] * 6),
        *monthly("AUDIBLE", [99, 1495, 1495, 1495]),
        *monthly("ADOBE", [2299] * 6),
        (date(2025, 5, 7), "ADOBE", -2299),
        *every("NAMECHEAP", [1688] * 2, months=12, last=date(2024, 6, 4)),
        *monthly("HELLOFRESH", [24000] * 4),
    ]
    store(context, ENDS + lines)
    expected = {
        "Spotify": "Overlaps with Tidal",
        "Audible": "trial at $0.99 turned paid",
        "Adobe": "$22.99 twice",
        "Namecheap": "Renews around Jun 4",
        "HelloFresh": "10.0% of your monthly budget",
    }
    found = judged(context)
    assert {name: (found[name][0], words in found[name][1]) for name, words in expected.items()} == dict.fromkeys(
        expected, ("WATCH", True)
    )
    memory.update_profile(context.workspace, monthly_budget=1000)
    assert [judged(context)[name][0] for name in ("Spotify", "Tidal")] == ["CANCEL", "WATCH"]


@pytest.mark.parametrize(
    ("trained", "gym", "call"),
    [
        ((3, 10, 20, 90), (90,), "cancel"),
        ((3, 10, 20, 90), (10,), "keep"),
        ((90, 100), (90,), "keep"),
        ((1, 2, 3), (), "keep"),
    ],
)
def test_a_gym_is_unused_only_for_someone_who_logs_workouts(trained, gym, call):
    days = [[TODAY - timedelta(days=back) for back in backs] for backs in (trained, gym)]
    finances = verdicts.Finances(TODAY, "USD", training_days=days[0], gym_days=days[1])
    assert verdicts.judge([series("Ironwood", "Gym", [4400] * 6)], finances)[0].call == call


@pytest.mark.parametrize(
    ("note", "call"),
    [
        ("Do not cancel Ironwood, the contract runs until June", "watch"),
        ("I use Ironwood for the sauna", "watch"),
        ("Ironwood has a new car park", "cancel"),
    ],
)
def test_a_gap_in_the_log_does_not_overrule_a_note_to_keep_the_gym(note, call):
    trained = [TODAY - timedelta(days=back) for back in (1, 2, 3, 60)]
    finances = verdicts.Finances(TODAY, "USD", notes={"Ironwood": [(TODAY, note, 1)]}, training_days=trained)
    assert verdicts.judge([series("Ironwood", "Gym", [4400] * 6)], finances)[0].call == call


def test_logged_workouts_reach_the_gyms_verdict(context):
    store(context, monthly("IRONWOOD FITNESS", [4400] * 6))
    for day in ("March 3", "May 1", "May 8", "May 15"):
        editing.log_text(context, f"ran 5 km on {day}")
    assert judged(context)["Ironwood Fitness"] == (
        "CANCEL",
        "No gym workout in six weeks, though you trained on 3 days.",
    )


def test_a_charge_after_cancelling_is_flagged(context):
    store(context, monthly("HULU", [1799] * 6, date(2025, 4, 7)))
    recurring.change(
        context, review(context).card.items[0].data["id"], recurring.Change(cancelled_on=date(2025, 4, 20))
    )
    assert judged(context) == {}
    store(context, [(date(2025, 5, 7), "HULU", -1799)])
    assert judged(context)["Hulu"] == (
        "CANCEL",
        "Charged $17.99 on May 7, 2025, though you marked it cancelled on Apr 20, 2025.",
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(sorted(ESSENTIAL)), st.lists(st.integers(1, 500_000), min_size=3, max_size=9), st.integers(0, 9000)
)
def test_an_essential_bill_is_never_to_be_cancelled(category, prices, budget):
    finances = verdicts.Finances(
        TODAY, "USD", budget, notes={"Acme": [(TODAY, "I never use Acme and should cancel it.", 1)]}
    )
    assert [verdict.call for verdict in verdicts.judge([series("Acme", category, prices)] * 2, finances)] == [
        "watch"
    ] * 2


def test_the_sample_shows_each_verdict(context):
    workspaces.fill_sample(context)
    found = judged(context)
    assert [found[name][0] for name in ("Hulu", "Netflix", "Amazon Prime", "Geico")] == [
        "CANCEL",
        "WATCH",
        "WATCH",
        "KEEP",
    ]


def unused_gym(context, credits):
    store(context, [*monthly("IRONWOOD FITNESS", [4450] * 6), *credits])
    rag.add_notes(context.workspace, [Note("Ironwood Fitness is unused.", datetime(2025, 5, 1))])


def paid_in(words, amounts, last=date(2025, 5, 15)):
    return monthly(words, [-cents for cents in amounts], last)


@pytest.mark.parametrize(
    ("credits", "saving"),
    [
        (paid_in("ACME CORP EXPENSES", [4450] * 6), 0),
        (paid_in("ACME CORP GYM ALLOWANCE", [3000] * 6), 174),
        (paid_in("ZELLE FROM SAM LEE", [2225] * 6), 267),
        (paid_in("IRONWOOD FITNESS REFUND", [4450] * 6), 0),
        (paid_in("ACME CORP EXPENSES", [4450] * 5, date(2025, 4, 25)), 0),
        (paid_in("ACME CORP EXPENSES", [4450] * 3, date(2025, 2, 15)), 534),
        (paid_in("IRONWOOD FITNESS REFUND", [4450]), 534),
        (paid_in("ZELLE FROM SAM LEE", [4000] * 6), 534),
        (paid_in("TRANSFER FROM SAVINGS", [4450] * 6), 534),
        (paid_in("IRONWOOD FITNESS PAYROLL", [180000] * 6), 534),
    ],
)
def test_what_is_paid_back_is_no_saving(context, credits, saving):
    unused_gym(context, credits)
    assert review(context).card.data["yearly_saving"] == {"USD": saving}
    assert recurring.overview(context)["recurring"][0]["yearly_saving"] == saving


def test_the_card_the_facts_and_chat_leave_out_what_is_paid_back(context, client):
    unused_gym(context, paid_in("ACME CORP EXPENSES", [4450] * 6))
    store(context, [*monthly("HULU", [1800] * 6), *paid_in("ZELLE FROM SAM LEE HULU", [600] * 6)])
    rag.add_notes(context.workspace, [Note("Hulu is unused.", datetime(2025, 5, 1))])
    answer = review(context)
    assert answer.card.headline == "Cancel Hulu to save $144.00 a year, and watch 1 other."
    assert [fact.text for fact in answer.facts] == [
        "Hulu: cancel, unused, $12 a month",
        "Ironwood Fitness: monitor, unused, paid back",
    ]
    client.post("/api/goals", json={"kind": "saving", "amount": 1440})
    progress = goals.progress_of(context, goals.all_goals(context)[0])
    assert [one["monthly"] for one in progress.data["cancellations"]] == [12]
    assert "would cover 10% of" in " ".join(one.text for one in of_review(context, answer))
    card = client.answer("chat", "what would I save if I cancelled the gym", None)["card"]
    assert "save you nothing" in card["headline"]


@pytest.mark.parametrize(
    ("note", "saving"),
    [
        ("Work reimburses Ironwood Fitness.", 0),
        ("Sam pays half of Ironwood Fitness.", 267),
        ("Work doesn't reimburse Ironwood Fitness.", 534),
        ("I should ask if work reimburses Ironwood Fitness.", 534),
    ],
)
def test_a_note_can_say_that_it_is_paid_back(context, note, saving):
    unused_gym(context, [])
    rag.add_notes(context.workspace, [Note(note, datetime(2025, 4, 1))])
    assert review(context).card.data["yearly_saving"] == {"USD": saving}


def test_what_has_stopped_saves_nothing_more(context, client):
    store(context, [*ENDS, *monthly("HULU", [1799] * 6, date(2025, 2, 6))])
    headline = client.answer("chat", "when did I cancel Hulu", None)["card"]["headline"]
    assert headline == "Hulu has stopped. Its last charge was $17.99 on Feb 6, 2025."
