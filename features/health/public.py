"""What other areas may use of Health."""

from features.health.logic.noticing import states_limit
from features.health.services.editing import mentions
from features.health.services.history import gym_days, training_days, was_hard
from features.health.services.injuries import scan_soon as scan_for_limits
from features.health.services.limits import heed as heed_limits
from features.health.services.limits import lift_in_words, profile_with_limits, urgent_advice
from features.health.services.session import recommend
from features.health.services.weekly import progress as weekly_progress
from features.health.subjects import HealthSubject

__all__ = [
    "HealthSubject",
    "gym_days",
    "heed_limits",
    "lift_in_words",
    "mentions",
    "profile_with_limits",
    "recommend",
    "scan_for_limits",
    "states_limit",
    "training_days",
    "urgent_advice",
    "was_hard",
    "weekly_progress",
]
