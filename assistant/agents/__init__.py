"""Agents: their definitions, the one loop that runs them, and the orchestrator that shares out a message."""
