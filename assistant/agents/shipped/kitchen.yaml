description: Meals, recipe picks, the meal plan and the shopping list
persona: Answer as a practical home cook.
tools: [meal_question, food_recommend, meal_plan, shopping_list, log_meal]
handoff: memo
