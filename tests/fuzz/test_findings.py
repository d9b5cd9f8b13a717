"""Inputs that once crashed a parser or held it up. Each now gives a result or a `Problem` that names the cause."""

from random import Random

import pytest

from core.errors import Problem
from tests.fuzz.mutations import mutated
from tests.fuzz.targets import BANK, CALENDAR, RECIPE, TARGETS, WORKOUTS

REFUSED = {
    "a Strong row past its header": ("workouts", "A,B,C\n2025-03-14 18:00,Legs,1h,Squat,1,100,5,0,0", "does not know"),
    "a Strava row past its header": ("workouts", "A,B,C\n1,2025-03-14 07:00,A,Run,,1600,5", "does not know"),
    "endless columns": ("workouts", "a,b" + "," * 50_000 + "c", "1,000 columns"),
    "endless nesting": ("workouts", "<gpx>" + "<a>" * 5000, "nested"),
    "endless prices": ("flyer", "Cod $2.99 " * 5000, "2,000 prices"),
    "an endless number": ("journal", '{"date_journal": ' + "9" * 5000 + "}", "digits long"),
    "an endless zone": ("calendar", CALENDAR.replace("Paris", "1/0" * 18_000), "damaged"),
}  # fmt: skip


@pytest.fixture
def read(tmp_path):
    def run(target, text):
        (path := tmp_path / "input").write_bytes(text.encode() if isinstance(text, str) else text)
        return TARGETS[target].read(path)

    return run


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_a_reason(read, name):
    target, text, reason = REFUSED[name]
    with pytest.raises(Problem, match=reason):
        read(target, text)


def test_an_endless_cooking_time_is_left_out(read):
    [draft], _ = read("recipe", RECIPE.replace("PT30M", "}" * 50_000 + "PT30M"))
    assert (draft.name, draft.minutes) == ("Soup", None)


@pytest.mark.parametrize("amount", ["9" * 5000, "Infinity", "1e999"], ids=["long", "infinite", "huge"])
def test_an_endless_camt_amount_costs_its_entry(read, amount):
    camt = next(seed for seed in BANK if "<Ntry>" in seed)
    statement = read("bank", camt.replace("12.50", amount)).statement
    assert (len(statement.rows), len(statement.skipped)) == (0, 1)


def test_a_damaged_date_in_an_event_with_no_id_costs_that_event(read):
    found = read("calendar", CALENDAR.replace("UID:1\n", "").replace("T100000", "T24:00"))
    assert ([plan.kind for plan in found.plans.values()], len(found.skipped)) == (["todo"], 1)


def test_an_endless_duration_costs_its_row(read):
    found = read("workouts", WORKOUTS[0].replace("5,0,0", "5,0," + "0" * 50_000))
    assert "not a length of time" in found.skipped[0].reason


@pytest.mark.parametrize(
    "noise",
    ["9" * 400 + "¢", "(" * 50_000, "Market" * 9000, "$" + "2.99" * 99],
    ids=["digits", "brackets", "word", "groups"],
)
def test_a_long_line_does_not_stop_a_flyer(read, noise):
    deals = read("flyer", f"Whole milk $3.49\n\n{noise}").pages[0].deals
    assert [(deal.item, str(deal.price)) for deal in deals] == [("Whole milk", "3.49")]


@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzers_seeds_are_good_inputs(read, target):
    seeds = TARGETS[target].inputs
    assert all(read(target, seed) is not None for seed in seeds[:2])
    assert len(mutated(seeds, 100, Random(0))) <= 100
