import re

import pytest
from playwright.sync_api import expect

import memory
from features.health import sample
from features.health.logic.records import Set
from features.health.logic.units import POUND
from features.health.services import editing, history
from tests.health.helpers import done


def test_a_typed_line_is_logged_and_can_be_undone(page):
    page.goto("/#health")
    expect(page.get_by_text("No workouts yet")).to_be_visible()
    page.get_by_label("Log in one line").fill("ran 5k in 28 min, <b>knee</b> sore")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 of 3")).to_be_visible()
    expect(page.locator(".answer")).to_contain_text("“<b>knee</b> sore”")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("No workouts yet")).to_be_visible()


def test_the_form_starts_from_last_time_in_the_users_units(page, context):
    memory.update_profile(context.workspace, units="imperial")
    editing.log_text(context, "bench 3x8 at 135 lb on Saturday")
    page.goto("/#health/log")
    page.get_by_role("button", name="Log a workout").click()
    form = page.get_by_role("dialog")
    expect(form.get_by_label("lb", exact=True)).to_have_value("135")
    form.get_by_label("lb", exact=True).fill("140")
    form.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Bench Press 3 × 8 at 140 lb")).to_be_visible()
    page.get_by_role("button", name="Edit Strength on May 20").click()
    form.get_by_label("Note").fill("smooth")
    form.get_by_role("button", name="Save").click()
    expect(page.get_by_role("listitem").get_by_text("smooth")).to_be_visible()
    assert history.log(context)[-1].workout.sets[0].kg == pytest.approx(140 * POUND)
    page.get_by_role("button", name="Delete Strength on May 17").click()
    form.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("1 workout", exact=True)).to_be_visible()


def test_an_import_asks_for_its_unit(page):
    export = b"Date,Workout Name,Exercise Name,Set Order,Weight,Reps\n2025-05-17 18:00:00,A,Squat,1,220.46,5\n"
    page.goto("/#health/import")
    page.locator("input[type=file]").set_input_files({"name": "strong.csv", "mimeType": "text/csv", "buffer": export})
    expect(page.get_by_text("Imported 1 workout.")).to_be_visible()
    page.get_by_role("button", name="Pounds").click()
    expect(page.get_by_text("Units you named")).to_be_visible()
    page.get_by_role("link", name="Progress").click()
    expect(page.get_by_text("5 reps at 100 kg")).to_be_visible()


def test_limits_and_body_readings(page, context):
    sample.fill(context)
    page.goto("/#health/limits")
    page.get_by_label("A limit, in your own words").fill("no overhead pressing")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Overhead lifts: none.")).to_be_visible()
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_text("Overhead Press is left out")).to_be_visible()
    expect(page.get_by_role("img", name="Training load by day")).to_be_visible()
    page.get_by_role("link", name="Body").click()
    page.get_by_label("Body weight (kg)").fill("70.5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Body weight")).to_contain_text("70.5 kg")


def test_a_gym_session_outlasts_a_reload_and_a_lost_server(page, context):
    for day in ("Monday", "Wednesday", "Friday"):
        editing.log_text(context, f"squat 2x5 at 80kg and bench 2x8 at 50kg last {day}")
    page = page.context.new_page()  # the fixture's own page takes a failed request for a fault
    page.set_viewport_size({"width": 375, "height": 740})
    page.goto("/#health/gym")
    page.get_by_role("button", name="Start Squat").first.click()
    page.get_by_label("Squat, set 1, kg").fill("85")
    page.get_by_role("button", name="Squat, set 1", exact=True).click()
    expect(page.get_by_text("New record: Squat, 5 × 85 kg.")).to_be_visible()
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("Rest 2:")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.route("**/api/**", lambda route: route.abort())
    page.reload()
    page.get_by_role("button", name="Missed Squat, set 2").click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Swap Bench Press").click()
    page.get_by_role("dialog").get_by_label("Exercise").fill("Push Up")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Push Up, set 1", exact=True).click()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_text("1 session kept on this device")).to_be_visible()
    page.unroute("**/api/**")
    page.goto("/?back#health/log")
    expect(page.get_by_text("Squat 2 sets, best 5 reps at 85 kg")).to_be_visible()
    assert [one[:3] for one in history.log(context)[-1].workout.sets][1:] == [("Squat", 4, 82.5), ("Push Up", 8, None)]


def test_a_goal_shapes_the_plan(page, context):
    sample.fill(context)
    page.set_viewport_size({"width": 375, "height": 740})
    page.goto("/#health/plan")
    page.get_by_role("button", name="Race").click()
    page.get_by_label("Distance (km)").fill("21.1")
    page.get_by_label("Race day").fill("2025-11-02")
    page.keyboard.press("Enter")
    expect(page.get_by_text("21.1 km on Nov 2")).to_contain_text("on track")
    expect(page.get_by_text("Long run").first).to_be_visible()


def test_an_injury_in_an_entry_shows_on_saving_and_a_tap_lifts_it(page):
    page.goto("/#journal")
    page.locator("textarea").first.fill("I sprained my ankle on the stairs.")
    page.get_by_role("button", name="Save entry").click()
    expect(page.get_by_text("Your training will keep to this")).to_be_visible()
    page.get_by_role("button", name="Lift it").click()
    expect(page.get_by_text("Your training will keep to this")).to_be_hidden()


def test_the_form_keeps_typed_minutes_and_shows_a_holds_seconds(page, context):
    editing.store(context, [done(2, "strength", 50, sets=[Set("Plank", seconds=45)]), done(1, "run", 30)])
    page.goto("/#health/log")
    page.get_by_role("button", name="Log a workout").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Minutes").fill("12")
    form.get_by_label("Type").select_option("strength")
    form.get_by_label("Seconds").fill("60")
    expect(form.get_by_label("Minutes")).to_have_value("12")
    form.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Plank 1 × 60 s")).to_be_visible()


def test_the_block_and_timeline_mark_each_activity(page, context):
    editing.store(context, [done(1, "swim", 30), done(0, "yoga", None)])
    page.goto("/#health")
    expect(page.locator(".block-weeks .now").get_by_role("img")).to_have_accessible_name(re.compile("^Swim, yoga"))
    expect(page.locator(".brick.planned").first).to_be_visible()
    page.get_by_role("link", name="Timeline").click()
    expect(page.locator(".tl-mark[data-activity=swim]")).to_be_visible()
