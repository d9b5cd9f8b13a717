"""What other areas may use of Notes."""

from features.notes.logic.updates import bare_value
from features.notes.services.changed_facts import changed_by as memory_changed_by
from features.notes.services.deleting import DELETED
from features.notes.services.learning import by_model, by_rules
from features.notes.services.review import due

__all__ = ["DELETED", "bare_value", "by_model", "by_rules", "due", "memory_changed_by"]
