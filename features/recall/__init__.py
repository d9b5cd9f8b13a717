"""Words, passages, ranking, learning, the graph and review, as functions over text and arrays."""
