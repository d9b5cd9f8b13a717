"""The names that a workspace's records hold, for the router to look for."""

from functools import partial

from assistant.routing.subjects import Names, Vocabulary
from panels.health import questions as health
from panels.kitchen import questions as kitchen
from panels.life import Life
from panels.money import questions as money


def vocabulary(life: Life) -> Vocabulary:
    """Each kind is indexed anew only when a write has changed its names."""
    names = money.vocabulary(life) | health.vocabulary(life) | kitchen.vocabulary(life)
    return Vocabulary(
        [
            life.workspace.cached(("names", kind), [], partial(Names, kind, listed), frozenset(listed))
            for kind, listed in names.items()
        ]
    )
