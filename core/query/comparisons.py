"""Words a result that has others beside it: a comparison, a sum, a share or a ratio."""

from core import wording
from core.query import days_of
from core.query.engine import Result, Tables
from core.query.phrases import Phrases, plural


def related(result: Result, tables: Tables) -> str:
    sides = [result, *result.others]
    says = [Phrases(side, tables) for side in sides]
    values = [side.value or 0 for side in sides]
    same_time = len({say.when for say in says}) == 1
    same_subject = len({(say.result.dataset, say.noun, say.subject) for say in says}) == 1
    parts = [
        _side(say, value, with_subject=say is says[0] or not same_subject, with_time=not same_time)
        for say, value in zip(says, values, strict=True)
    ]
    during = says[0].when if same_time else ""
    first, second = values[:2]
    if len({side.currency for side in sides if len(side.found) and "currency" in side.rows.fields}) > 1:
        return f"These are in different currencies: {wording.listing(parts)}{during}."
    if result.query.relation in ("share", "ratio") and not second:
        return f"There is nothing to divide by: {parts[0]}, and {parts[1]}{during}."
    if result.query.relation == "share":
        return f"That is {wording.number(100 * first / second)}%{during}: {parts[0]}, out of {parts[1]}."
    if result.query.relation == "ratio":
        each = says[1].noun if sides[1].query.aggregate == "count" else says[1].figure(1).removeprefix("1 ")
        return f"That is {says[0].amount(first / second)} per {each}{during}: {parts[0]}, over {parts[1]}."
    adds_up = result.query.aggregate in ("total", "count") and not result.query.per
    if result.query.relation == "sum" and adds_up:
        return f"That is {says[0].amount(sum(values))} together{during}: {wording.listing(parts)}."
    if len(sides) > 2:
        return f"It was {wording.listing(parts)}{during}."
    gap = says[0].amount(abs(first - second))
    if result.query.aggregate == "count" and says[0].noun != says[1].noun:
        gap = wording.number(abs(first - second))
    if (measure := result.measure) and measure.unit == "mood" and result.query.aggregate != "count":
        gap = f"{abs(first - second):.2f}"
    more, less = ("slower", "faster") if measure and measure.unit == "pace" else ("more", "less")
    if result.dataset is not sides[1].dataset and measure and (other := sides[1].measure):
        more, less = (f"{word} {measure.verb} than {other.verb}" for word in ("more", "less"))
    ending = "the same" if round(first - second, 6) == 0 else f"{gap} {more if first > second else less}"
    return f"It was {parts[0]}, against {parts[1]}{during}: {ending}.{_by_the_same_point(says[0], says[1])}"


def _by_the_same_point(running: Phrases, finished: Phrases) -> str:
    """A month that has only begun is always less than a whole one."""
    now, then = running.result, finished.result
    if now.query.aggregate not in ("total", "count") or now.query.per or not (now.query.period and then.query.period):
        return ""
    (first, last), (their_first, their_last) = days_of(now.query.period), days_of(then.query.period)
    if not (first <= now.today < last and their_last < first):
        return ""
    so_far = then.found[then.rows.days[then.found] <= their_first.toordinal() + (now.today - first).days]
    return f" By the same point{finished.when} it was {finished.amount(then.value_of(so_far) or 0)}."


def _side(say: Phrases, value: float, with_subject: bool, with_time: bool) -> str:
    query, measure = say.result.query, say.result.measure
    what = ""
    if query.aggregate != "count" and measure:
        what = f" {measure.verb}" if measure.unit == "money" else f" in {plural(say.noun)}" if query.wanted else ""
    rate = f" a {query.per}" if query.per else " on average" if query.aggregate == "average" else ""
    is_current = measure and measure.usual == "latest" and query.aggregate == "list" and not query.period
    when = "" if not with_time else " now" if is_current else say.when
    return f"{say.amount(value)}{rate}{what + say.subject if with_subject else ''}{when}"
