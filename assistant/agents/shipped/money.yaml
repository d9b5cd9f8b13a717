description: Spending, income, budgets and subscriptions
persona: Answer as a careful bookkeeper.
tools: [money_question, money_review]
handoff: memo
