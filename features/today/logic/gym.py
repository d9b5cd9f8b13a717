"""What a visit to the gym costs, from the statements and the training log."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from decimal import Decimal

from core import wording
from core.cards import Card, Chart, Covers

GYM_MONTHS = 6


def gym_cost(spent: Mapping[date, Decimal], currency: str, covers: Covers, visits: Collection[date]) -> Card | None:
    """Over the last whole months that both the statements and the training log reach."""
    if not visits:
        return None
    start = max(covers.start, min(visits))
    after_last = (covers.end + timedelta(days=1)).replace(day=1)
    fees = defaultdict[date, Decimal](Decimal)
    for day, amount in spent.items():
        if start <= day.replace(day=1) < after_last:
            fees[day.replace(day=1)] += amount
    if not (months := sorted(fees)[-GYM_MONTHS:]):
        return None
    went = Counter(day.replace(day=1) for day in visits if months[0] <= day < after_last)
    total, count = Decimal(sum(fees[month] for month in months)), went.total()
    paid = wording.money(total, currency)
    headline = f"You paid {paid} for the gym and logged no visit."
    if count:
        each = wording.money(total / count, currency)
        headline = f"The gym cost {each} a visit: {paid} for {wording.count(count, 'logged visit')}."
    costs = [fees[month] / max(1, went[month]) for month in months]
    texts = [
        wording.money(cost, currency) if went[month] else "no visit" for month, cost in zip(months, costs, strict=True)
    ]
    chart = Chart("Cost a visit", [f"{month:%b}" for month in months], [float(cost) for cost in costs], texts)
    reach = Covers(months[0], after_last - timedelta(days=1))
    return Card("gym_cost", headline, chart=chart, covers=reach)
