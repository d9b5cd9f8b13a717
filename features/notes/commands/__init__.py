"""What chat can do to what LifeOS knows of the user: notes, limits and the profile."""

from features.notes.commands import notes, profile
from features.shared.commands import Command

COMMANDS = [
    Command("notes", notes.run_notes, quotes=True, recognises=notes.is_a_note),
    Command("limits", notes.run_limits, quotes=True),
    Command("profile", profile.run),
]
