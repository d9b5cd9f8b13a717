"""Chats and projects: keeping, naming, summarising and finding them."""

from panels.chats.talking import RECENT_MESSAGES, add_message, history, open_chat, summary

__all__ = ["RECENT_MESSAGES", "add_message", "history", "open_chat", "summary"]
