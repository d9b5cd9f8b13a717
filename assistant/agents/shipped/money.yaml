description: Spending, income, budgets, subscriptions, balances and goals
tools: [money_question, money_review, account_balances, cash_forecast, spending_forecast, can_afford, explain_month, goal_progress]
handoff: memo
