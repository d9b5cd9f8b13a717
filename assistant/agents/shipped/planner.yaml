description: Picks the tools for a message that rules and examples cannot place
strategy: plan
tools:
  - money_question
  - money_review
  - training_question
  - health_recommend
  - meal_question
  - food_recommend
  - agenda
  - search_entries
  - summarise_period
  - action_items
  - recall
