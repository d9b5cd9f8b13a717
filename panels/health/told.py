"""What the user has told LifeOS about their body, in workout notes and in long-term memory."""

from features.health.concerns import Concern
from panels.health import history
from panels.life import Life


def concerns(life: Life) -> list[Concern]:
    return [concern for trained in history.log(life) for concern in trained.concerns]
