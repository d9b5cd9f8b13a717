from datetime import date

import numpy as np
import pytest

from benchmarks.data.lives import NOW, Effects, Life
from benchmarks.patterns import false_alarms, found_in, power
from core.cards import Covers
from core.query import engine
from core.query.dataset import Dataset, Measure, Rows, RowText
from core.query.engine import Tables
from features.timeline.logic.patterns import search
from features.timeline.logic.patterns_wording import pairing_card
from features.timeline.logic.series import series_of

DAYS = np.arange(NOW.toordinal() - 400, NOW.toordinal())
SATURDAY = (DAYS - 1) % 7 == 5


def logs(*columns):
    """Areas that LifeOS has never heard of. Each is a name, a source and a value for each day, or NaN for none."""
    datasets, rows = {}, {}
    for name, source, values in columns:
        measure = Measure("size", "number", daily=name.capitalize())
        datasets[name] = Dataset(name, "", None, name, name, "note", source, "", [measure])
        kept = np.flatnonzero(values > 0)
        covers = [Covers(date.fromordinal(DAYS[0]), date.fromordinal(DAYS[-1]))]
        rows[name] = Rows(DAYS[kept], kept, lambda _: RowText("", ""), {"size": values[kept]}, covers=covers)
    return Tables(datasets, lambda dataset: rows[dataset.name], NOW)


def searched(tables):
    return search([one for dataset in tables.datasets.values() for one in series_of(dataset, tables)], NOW.toordinal())


@pytest.fixture
def dice():
    return np.random.default_rng(3)


@pytest.mark.parametrize("noise", ["weekly", "rough"])
def test_noise_shows_a_connection_in_at_most_one_run_in_twenty(noise):
    assert false_alarms(noise, 365, runs=100) <= 0.05


@pytest.mark.parametrize("planted", ["mood 1 SD higher on workout days", "sleep 1 SD longer after workout days"])
def test_a_planted_effect_is_found_on_its_own_day(planted):
    assert power(planted, 365, runs=20) >= 0.85


def test_one_effect_is_one_finding_however_many_measures_show_it():
    [found] = found_in(Life(1, 730, "weekly", Effects(mood_on_workout_days=1.5)))
    assert (found.first.title, found.second.title, found.lag) == ("Workouts", "Mood", 0)


def test_a_new_area_is_searched_with_no_code_of_its_own(dice):
    practice = 1.0 * (dice.random(400) < 0.4)
    pages = dice.uniform(5, 15, 400) + 6 * np.roll(practice, 1)
    [found] = searched(logs(("piano", "piano log", practice), ("reading", "book log", pages))).found
    assert (found.first.title, found.second.title, found.lag) == ("Piano", "Reading", 1)


def test_saturdays_are_no_connection(dice):
    runs = 1.0 * (dice.random(400) < np.where(SATURDAY, 0.9, 0.1))
    spent = dice.lognormal(3 + 1.5 * SATURDAY, 0.5)
    assert spent[runs > 0].mean() > 2 * spent[runs == 0].mean()
    result = searched(logs(("runs", "watch", runs), ("spent", "bank", spent)))
    assert result.tried
    assert not result.found


def test_measures_of_one_source_are_never_paired(dice):
    minutes = dice.uniform(20, 60, 400)
    others = ("rain", "gauge", dice.random(400))
    tried = searched(logs(("minutes", "watch", minutes), ("km", "watch", minutes / 6), others)).tried
    assert tried
    assert all("Rain" in (one.first.title, one.second.title) for one in tried)


def test_days_on_which_a_log_was_not_kept_are_not_compared(dice):
    runs = 1.0 * (dice.random(400) < 0.5)
    runs[100:250] = 0
    tried = searched(logs(("runs", "watch", runs), ("rain", "gauge", dice.random(400)))).tried
    [same_day] = [one for one in tried if not one.lag]
    assert not np.isin(DAYS[100:250], same_day.days).any()


def test_the_query_of_every_pairing_finds_the_days_that_its_card_counts():
    tables = Life(2, 200, "weekly").tables()
    tried = searched(tables).tried
    assert len(tried) > 300
    for pairing in tried[::5]:
        card = pairing_card(pairing, tables, clear=True)
        query = card.data["query"]
        chosen = np.intersect1d(engine.run(query.joins[0].query, tables).days, pairing.days)
        assert 0 < len(chosen) == card.data["days"][0] < len(pairing.days), card.headline
        assert "nan" not in card.headline.split()


def test_rent_day_does_not_move_the_figures(dice):
    runs = 1.0 * (dice.random(400) < 0.4)
    spent = dice.uniform(18, 22, 400) + 10 * runs
    spent[np.flatnonzero(runs == 0)[::20]] = 1500
    tables = logs(("runs", "watch", runs), ("spent", "bank", spent))
    card = pairing_card(searched(tables).found[0], tables, clear=True)
    assert card.chart.values == pytest.approx((30, 20), abs=0.5)


def asked(context, text=""):
    return context.machine.areas.tools["cross_insights"].call(context, {"text": text} if text else {}).card


def test_an_empty_workspace_claims_nothing(context):
    assert asked(context).kind == "unknown"


def test_the_sample_shows_its_connection_with_the_records_behind_it(workspaces):
    sample = workspaces.sample()
    card = asked(sample, "what affects my sleep")
    [found] = [part for part in card.parts if part.data["title"] == "Workouts and sleep"]
    assert "need not be a cause" in card.headline
    assert found.headline.startswith("On nights after days with a workout, you slept")
    rows = sample.machine.areas.tools["query"].call(sample, found.actions[0].body).card
    assert f"{found.data['days'][0]} nights" in rows.headline
    assert f"{found.chart.values[0]:.2f}".rstrip("0") in rows.headline

    assert not asked(sample, "what goes with my spending on fuel").parts
    pair = asked(sample, "is eating out linked to my mood")
    assert [part.data["clear"] for part in pair.parts] == [False]
    assert asked(sample, "what affects my blood pressure").kind == "unknown"
    assert "“moon”" in asked(sample, "does the moon affect my sleep").headline
