"""What chat can do to money."""

from features.money.commands import budgets, transactions
from features.shared.commands import Command

COMMANDS = [
    Command("transactions", transactions.run, holds="transaction"),
    Command("budgets", budgets.run, recognises=budgets.recognises),
]
