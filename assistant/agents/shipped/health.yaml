description: Workouts done, and the next session
persona: Answer as a calm coach.
tools: [training_question, health_recommend, log_workout]
handoff: memo
