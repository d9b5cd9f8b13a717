"""What each panel does to a workspace: join features, store and models, and return cards."""
