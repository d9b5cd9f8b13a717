"""Long-term memory at work: search, learning, forgetting, the graph and review."""
