"""The daily series of a workspace, kept for as long as the rows behind them."""

from functools import partial

from core.query.dataset import Dataset
from core.query.engine import Tables
from features.shared.context import Context
from features.timeline.logic.patterns import is_searched
from features.timeline.logic.series import DailySeries, has_series, series_of


def reviewed(context: Context, tables: Tables) -> list[DailySeries]:
    datasets = filter(has_series, tables.datasets.values())
    return [one for dataset in datasets for one in _kept(context, tables, dataset, with_routine=True)]


def searched(context: Context, tables: Tables) -> list[DailySeries]:
    """Without bills and the like, which fall when they fall."""
    datasets = filter(is_searched, tables.datasets.values())
    return [one for dataset in datasets for one in _kept(context, tables, dataset, with_routine=not dataset.routine)]


def _kept(context: Context, tables: Tables, dataset: Dataset, *, with_routine: bool) -> list[DailySeries]:
    compute = partial(series_of, dataset, tables, with_routine=with_routine)
    key = ("daily series", dataset.name, with_routine)
    return context.workspace.cached(key, [], compute, tables.load(dataset), tables.now.date())
