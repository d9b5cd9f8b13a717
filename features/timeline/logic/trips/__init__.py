"""Finds trips in payments, the calendar and the journal, and works out what they cost."""
