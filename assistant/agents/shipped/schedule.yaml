description: Events, reminders, free time, and the day and week at a glance
tools: [find_event, agenda, free_slots, clashes, add_to_schedule, daily_brief, weekly_review, period_review, mood_review, gym_cost, cross_insights, trips_question]
handoff: memo
