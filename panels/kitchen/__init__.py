"""The Kitchen: meals, recipes, picks, the week and its shopping."""
