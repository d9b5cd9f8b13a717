import threading

from core.runtime.slot import Slot
from server.first_card import FirstCard


def test_the_last_warm_ups_wait_for_todays_card_even_if_it_fails(context, monkeypatch):
    first_card, seen, is_lent = FirstCard(), [], threading.Event()

    def load(slot):
        is_lent.set()
        first_card.give_way(slot, "encoder")
        return "encoder"

    def brief(_):
        is_lent.wait(30)
        seen.append(slot.state)
        raise ValueError

    slot = Slot("encoder", load)
    monkeypatch.setitem(context.machine.areas.answers, "daily_brief", brief)
    slot.start()
    first_card.prepare([context])
    assert (seen, slot.wait(), slot.early) == (["loading"], "encoder", "encoder")
