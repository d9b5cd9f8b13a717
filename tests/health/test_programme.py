from datetime import timedelta
from itertools import islice

import pytest

import memory
from features.health.logic import progress
from features.health.logic.injury_rules import read_limit
from features.health.logic.lifting import move_for
from features.health.logic.plan import plan, programme
from features.health.logic.records import Set
from features.health.logic.routines import RoutineLine
from features.health.logic.situation import TrainingState
from features.health.logic.units import POUND, Units
from features.health.services import editing, history
from tests.health.helpers import TOMORROW, done, lifted, log_of

RUNS = [done(week * 7 + ago, "run", 42, 7) for week in range(6) for ago in (2, 4, 7)]


def moves(*workouts, **more):
    return plan(TrainingState(log_of(*workouts), TOMORROW, **more)).session.moves


def test_a_failed_set_is_no_record_and_no_load():
    sets = [*[Set("Bench Press", 5, 185 * POUND)] * 3, Set("Bench Press", 0, 245 * POUND)]
    past = [done(ago, "strength", sets=sets) for ago in (3, 6, 9)]
    (lifts,) = progress.lifts_by_exercise(log_of(*past)).values()
    assert progress.lift_record(lifts, Units(True)).text == "5 reps at 185 lb"
    assert moves(*past, units=Units(True))[0].each.kg == pytest.approx(190 * POUND)


def test_a_best_single_is_not_asked_for_in_triples():
    past = [done(ago, "strength", sets=[Set("Snatch", 1, 77.5)]) for ago in (3, 6, 9)]
    days = islice(programme(TrainingState(log_of(*past), TOMORROW)), 14)
    planned = [move for _, day in days if day.session for move in day.session.moves]
    assert planned[0].each.kg == 62.5
    assert max(move.each.kg for move in planned) <= 72.5
    assert all(move.warmups and move.each.reps == 3 for move in planned)


def test_three_misses_mean_a_step_back():
    missed = [Set("Squat", reps, 100) for reps in (5, 4, 3)]
    past = [lifted(12, ("Squat", 5, 97.5)), *(done(ago, "strength", sets=missed) for ago in (9, 6, 3))]
    assert (moves(*past[:3])[0].each.kg, moves(*past)[0].each[1:3]) == (100, (5, 90))


@pytest.mark.parametrize(("step", "trend"), [(1, "rising"), (0, "stalled"), (-2, "falling")])
def test_a_lift_is_rising_or_has_stalled(step, trend):
    log = log_of(*(lifted(7 * week, ("Squat", 5, 100 - step * week)) for week in range(10)))
    assert progress.lift_trend(progress.lifts_by_exercise(log)["squat"]) == trend


def test_a_half_marathon_goal_builds_gently_and_has_a_long_run(client, context):
    editing.store(context, RUNS)
    race = {"kind": "race", "distance_km": 21.1, "date": str(context.today + timedelta(weeks=20))}
    assert client.post("/api/goals", json=race).is_success
    days = client.get("/api/training/plan?days=28").json()["days"]
    assert (len(days), days[0]["date"]) == (28, str(TOMORROW))
    assert 14 <= sum(day["distance_km"] or 0 for day in days[:7]) <= 23.1
    assert sum(day["kind"] == "long" for day in days) >= 3
    card = client.get("/api/cards/health_recommend").json()["card"]
    assert (card["data"]["session"] or {}).get("distance_km") == days[0]["distance_km"]
    assert "too short" in client.post("/api/goals", json=race | {"distance_km": 100, "date": str(TOMORROW)}).text


def test_a_full_calendar_moves_the_session(client, context):
    editing.store(context, RUNS)
    assert client.get("/api/training/plan?days=1").json()["days"][0]["type"] == "run"
    event = {"kind": "event", "title": "Conference", "start": f"{TOMORROW}T06:30:00", "minutes": 15 * 60}
    assert client.post("/api/schedule", json=event).is_success
    first, second = client.get("/api/training/plan?days=2").json()["days"]
    assert (first["type"], second["type"]) == ("rest", "run")


def test_a_routine_is_planned_and_keeps_to_the_limits(client, context):
    editing.store(context, [lifted(ago, ("Squat", 5, 80), ("Bench Press", 8, 60), title="A") for ago in (3, 6, 9)])
    assert [one["name"] for one in client.get("/api/training/gym").json()["routines"]] == ["A"]
    mine = {"name": "Mine", "exercises": [{"exercise": "Squat", "sets": 5}, {"exercise": "Overhead Press"}]}
    path = f"/api/training/routines/{client.post('/api/training/routines', json=mine).json()['id']}"
    memory.update_profile(context.workspace, injury_limits=["no overhead pressing"])
    (squat,) = client.get("/api/training/gym").json()["today"]["exercises"]
    assert [one["weight_kg"] for one in squat["sets"] if not one["warmup"]] == [82.5] * 5
    assert (squat["best_kg"], len(squat["last"])) == (80, 3)
    assert client.get("/api/training/gym/exercise?name=Arnold Press").json()["barred_by"] == "no overhead pressing"
    assert [client.delete(path).status_code for _ in range(2)] == [200, 404]


def test_a_gym_session_that_is_sent_twice_is_stored_once(client, context):
    session = {"date": "2031-01-01T10:00:00", "sets": [{"exercise": "Squat", "reps": 5, "weight_kg": 80}]}
    ids = {client.post("/api/training/gym/abcdef12", json=session).json()["id"] for _ in range(2)}
    assert (len(ids), [trained.day for trained in history.log(context)]) == (1, [context.today])


def test_a_second_lift_keeps_its_minutes_and_a_heading_is_no_exercise(context):
    editing.log_text(context, "leg day: squat 3x5 at 80kg")
    editing.log_text(context, "bench 3x8 at 60kg, 45 min")
    (trained,) = history.log(context)
    assert ([lift.exercise.name for lift in trained.lifts], trained.workout.minutes) == (["Squat", "Bench Press"], 45)


def test_a_no_break_space_makes_no_second_exercise():
    log = log_of(lifted(2, ("Bench\u00a0Press (Barbell)", 5, 60)), lifted(5, ("Bench Press (Barbell)", 5, 60)))
    assert len(progress.lifts_by_exercise(log)) == 1


@pytest.mark.parametrize(("every", "limits"), [(14, []), (3, ["keep lifting light"])])
def test_a_lift_does_not_dwindle(every, limits):
    past = [lifted(ago, ("Squat", 5, 100)) for ago in (2 * every - 1, every - 1)]
    rules = [rule for limit in limits for rule in read_limit(limit)]
    for n in range(5):
        day = TOMORROW + timedelta(days=n * every)
        move = move_for(TrainingState(log_of(*past), day, rules), RoutineLine("Squat"), easy=False)
        past.append(lifted(-1 - n * every, move.each[:3]))
    assert move.each.kg >= 90


def test_fewer_runs_than_usual_make_a_shorter_week_and_not_longer_runs():
    runs = [done(week * 7 + ago, "run", km * 6, km) for week in range(8) for ago, km in ((1, 13), (4, 7), (6, 6))]
    lifts = [done(week * 7 + 5, "strength", 45) for week in range(8)]
    days = islice(programme(TrainingState(log_of(*runs, *lifts), TOMORROW, per_week=3)), 14)
    easy = [day.session.km for _, day in days if day.session and day.session.kind == "easy"]
    assert 6 <= max(easy) <= 8.5


def test_the_week_is_measured_against_the_goal_that_the_plan_follows(client):
    client.post("/api/goals", json={"kind": "fitness", "workouts_per_week": 5})
    assert client.get("/api/training/pattern").json()["week"]["goal"] == 5


def test_a_total_gives_no_time_for_runs_that_were_not_all_timed(client, context):
    editing.store(context, [done(2, "run", 76, 13.4), done(4, "run", None, 6)])
    (runs,) = client.get("/api/training/pattern").json()["by_type"]["last_28"]
    assert runs["figures"] == "19.4 km"
