"""Reads a question about the next session, the plan or the limits for the training and the length that it names."""

import re
from dataclasses import replace
from datetime import date

from core import wording
from core.cards import Action, Answer, Card
from core.language.conditions import find_conditions
from core.language.plain import plain
from core.language.quantities import find_quantities
from core.query import Span, days_of
from features.health.logic.activities import ACTIVITIES, spoken_in
from features.health.logic.body import movements_in, parts_in
from features.health.logic.circumstances import hindrance
from features.health.logic.exercises import MUSCLES, identify
from features.health.logic.goals import race_km_in
from features.health.logic.rule_wording import meaning
from features.health.logic.sessions import Session
from features.health.services import history, injuries, limits, programme, session, weekly
from features.shared.context import Context
from features.shared.goals import all_goals

SEARCHED_DAYS = 21
RUN_KINDS = ("long", "tempo", "easy")
_RULED_OUT = re.compile(r"\b(?:instead of|other than|apart from|rather than|except|not|no|without) (?:an? |the )?\w+")


def _wanted(text: str) -> set[str]:
    """Activities, muscle groups and kinds of run."""
    named = {name for name in spoken_in(text) if name not in ("other", "cardio")}
    muscles = {muscle for muscle in MUSCLES if re.search(rf"\b{muscle.removesuffix('s')}s? (?:day|work|session)", text)}
    kinds = {kind for kind in RUN_KINDS if f"{kind} run" in text}
    return kinds or muscles or named


def _tags(planned: Session) -> set[str]:
    return {planned.type, planned.kind, *(move.exercise.muscle for move in planned.moves)}


def _name(wanted: set[str]) -> str:
    names = (
        ACTIVITIES[tag].noun if tag in ACTIVITIES else f"{tag} run" if tag in RUN_KINDS else f"session for {tag}"
        for tag in sorted(wanted)
    )
    return " or ".join(names)


def _next(context: Context, wanted: set[str], after: date) -> str:
    days = min(programme.MOST_DAYS, (after - context.today).days + SEARCHED_DAYS)
    for state, planned in programme.coming(context, days, injuries.concerns(context)):
        if state.day > after and planned.session and wanted & _tags(planned.session):
            what = programme.summary(planned.session, state.units)
            return f"The next {_name(wanted)} is on {state.day:%A}, {wording.day(state.day)}: {what}."
    return f"Your plan has no {_name(wanted)} in the next three weeks."


def _with_headline(answer: Answer, headline: str) -> Answer:
    """With no facts, which would word the old headline."""
    return Answer(replace(answer.card, headline=headline), answer.area)


def _unjudged(text: str) -> str:
    """A condition that names no training, no length and no part of the body, such as "no equipment"."""
    if hindering := hindrance(text):
        return wording.shorten(hindering, 60)
    for condition in find_conditions(text):
        said = text[condition.where]
        is_read = _wanted(said) or movements_in(said) or find_quantities(said, ["duration"]) or parts_in(said)
        if not is_read:
            return wording.shorten(said, 40)
    return ""


def next_session(context: Context, period: Span | None, text: str) -> Answer:
    """The plan is not bent to a wish for another kind of session. The answer says when that kind comes."""
    text = plain(text)
    if not period and (standing := weekly.progress(context, text)) and not re.search(r"\b(?:what|next)\b", text):
        return standing
    minutes = next((one.standard for one in find_quantities(text, ["duration"]) if one.unit in ("min", "h")), None)
    is_for_now = re.search(r"\b(?:now|i have got|i have \d|i only have)\b", text)
    day = period.start.date() if period else context.today if is_for_now else None
    answer = session.recommend(context, day, round(minutes) if minutes else None)
    card = answer.card
    if "day" not in card.data:
        return answer
    planned, day = card.data["session"], card.data["day"]
    if planned and (unmet := _unjudged(text)):
        return _with_headline(answer, f"LifeOS cannot plan by “{unmet}”. {card.headline}")
    tags = {planned["type"], *(identify(one["exercise"]).muscle for one in planned["sets"])} if planned else set()
    tags |= {kind for kind in RUN_KINDS if f"{kind} run" in card.headline} if planned else set()
    if refused := _wanted(" ".join(_RULED_OUT.findall(text))) & tags:
        advice = f"To keep it out of your plan, say so, as in “no {_name(refused)}s for a week”."
        return _with_headline(answer, f"Your plan has a {_name(refused)} next. {card.headline} {advice}")
    wanted = _wanted(_RULED_OUT.sub("", text))
    if wanted and not wanted & tags:
        return _with_headline(
            answer, f"No {_name(wanted)} is planned then. {card.headline} {_next(context, wanted, day)}"
        )
    return answer


def plan(context: Context, period: Span | None, text: str) -> Answer:
    text = plain(text)
    if standing := weekly.progress(context, text):
        return standing
    answer = programme.show(context, *days_of(period)) if period else programme.show(context)
    if period and period.end <= context.now:
        return Answer(
            Card("unknown", "The plan looks only ahead. Ask what you did then, and the log will say."), "health"
        )
    km = race_km_in([text])
    if km and not all_goals(context, "race") and not race_km_in(context.profile.goals):
        question = "You have set no race yet. Give it a distance and a day, and the plan will build up to it."
        return Answer(Card("clarify", question, actions=[Action("Set a race", href="#health/plan")]), "health")
    if not re.search(r"\b(?:when|which days?|what days?)\b", text):
        return answer
    if re.search(r"\b(?:rest|off)\b", text):
        first = max(period.start.date(), context.today) if period else context.today
        ahead = programme.coming(context, (first - context.today).days + SEARCHED_DAYS, injuries.concerns(context))
        if day := next((state.day for state, one in ahead if state.day >= first and not one.session), None):
            return _with_headline(answer, f"Your next rest day is {day:%A}, {wording.day(day)}.")
    if wanted := _wanted(text):
        after = max(context.today, date.fromordinal(period.start.toordinal() - 1)) if period else context.today
        return _with_headline(answer, _next(context, wanted, after))
    return answer


def allowed(context: Context, text: str) -> Answer:
    """What the limits say of the training that the text names, or else all of them."""
    text, answer, held = plain(text), limits.show(context), injuries.concerns(context)
    tags = {*spoken_in(text), *movements_in(text)} - {"other"}
    tags |= identify(text).tags if movements_in(text) and identify(text).muscle else set()
    if not (held and tags):
        return answer
    binding = {one.finding.text: rules for one in held if (rules := [rule for rule in one.rules if rule.binds(tags)])}
    if not binding:
        return _with_headline(answer, f"No limit on record names that. {answer.card.headline}")
    quoted = wording.listing([f"“{wording.shorten(said, 80)}”" for said in binding])
    rules = [rule for found in binding.values() for rule in found]
    if any(rule.banned for rule in rules):
        return _with_headline(answer, f"That is ruled out for now, since you said: {quoted}.")
    bounds = " ".join(meaning(rules, history.units(context)))
    return _with_headline(answer, f"Only within {quoted}. {bounds}")
