"""Routes a message, runs tools, builds prompts and checks the model's words."""
