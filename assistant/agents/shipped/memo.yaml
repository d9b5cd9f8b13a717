description: Notes, the journal and past chats
tools:
  - recall
  - remember
  - forget
  - search_entries
  - entries_by_date
  - ideas
  - action_items
  - summarise_period
  - around_entry
  - what_happened
  - on_this_day
  - add_entry
  - search_chats
handoff: schedule
