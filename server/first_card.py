"""After a start, Today's card is worked out before any background work, since Python runs one thread at a time."""

import logging
import threading

from core.runtime.encoder import Encoder
from core.runtime.slot import Slot
from features.shared.context import Context

CARD = "daily_brief"
PATIENCE_SECONDS = 5
"""Chat is held back no longer than this, even by a card that waits for it."""
log = logging.getLogger(__name__)


class FirstCard:
    def __init__(self) -> None:
        self._is_done = threading.Event()

    def give_way(self, slot: Slot[Encoder], encoder: Encoder) -> None:
        """Between two warm-ups. The card may use the classifiers that are fitted so far."""
        slot.early = encoder
        self._is_done.wait(PATIENCE_SECONDS)

    def prepare(self, contexts: list[Context]) -> None:
        """Fill the caches behind the card while the browser opens."""
        try:
            for context in contexts:
                context.machine.areas.answers[CARD](context)
        except Exception as error:  # the page meets the same error, and shows it
            log.warning("Today's card failed with %s", type(error).__name__)
        finally:
            self._is_done.set()
