"""The deals that count today, each judged against the item's earlier prices."""

from dataclasses import replace
from datetime import timedelta

from features.flyers.deal import Deal, Flyer
from features.flyers.history import is_usual
from panels.life import Life
from store import flyers as stored

USUAL_OVER = timedelta(weeks=13)


def all_flyers(life: Life) -> list[Flyer]:
    def load() -> list[Flyer]:
        with life.workspace.read() as db:
            return stored.flyers(db)

    return life.workspace.cached("flyers", ["flyers"], load)


def deals_of(life: Life, flyer_id: int) -> list[Deal]:
    with life.workspace.read() as db:
        listed = stored.deals(db, flyer_id)
        if not listed:
            return []
        day = listed[0][1].day
        history = stored.sightings(db, {key for key, _ in listed}, day - USUAL_OVER)
    return [
        replace(seen.deal, usual=True)
        if is_usual(seen.deal, [old for old in history.get(key, ()) if old.day < day])
        else seen.deal
        for key, seen in listed
    ]


def current_deals(life: Life) -> list[Deal]:
    """Those that may drive picks: from flyers that run today, or that the user allowed."""
    today = life.today

    def load() -> list[Deal]:
        return [deal for flyer in all_flyers(life) if flyer.drives_picks(today) for deal in deals_of(life, flyer.id)]

    return life.workspace.cached("current deals", ["flyers"], load, today)
