from itertools import count
from threading import Event

import pytest

from features.timeline.logic.trips import pacing


class Watched(Event):
    rests = 0

    def wait(self, timeout=None):
        self.rests += not self.is_set()
        return self.is_set()


@pytest.mark.parametrize(
    ("others_take", "is_awaited", "rests"), [(0, False, 0), (1, False, pacing.MOST_RESTS), (1, True, 0)]
)
def test_the_finder_rests_while_others_work_unless_it_is_awaited(monkeypatch, others_take, is_awaited, rests):
    monkeypatch.setattr(pacing, "_used_by_others", count(0, others_take).__next__)
    awaited = Watched()
    if is_awaited:
        awaited.set()
    with pacing.in_the_background(awaited):
        assert list(pacing.paced(["row"])) == ["row"]
    assert awaited.rests == rests
