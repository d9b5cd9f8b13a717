"""The HTTP edge: one guard, thin routes and the streaming endpoints."""
