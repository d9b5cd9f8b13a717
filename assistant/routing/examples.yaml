# Model-written examples for each tool that only reads. "the shop" stands for any merchant.
money_question:
  - how much did I spend at the shop last month
  - where did my money go last month
  - what did the shop get out of me
  - how deep did I dig into my wallet last month
  - how much have I handed over to the shop
  - what left my account last month
  - how are my finances doing
  - what came into my account
money_review:
  - which subscriptions should I cancel
  - am I paying for things I never use
  - help me lower my monthly bills
  - where am I wasting money
training_question:
  - how far did I run last month
  - how active have I been
  - did I break a sweat last month
  - how much ground did I cover
  - how is my training going
  - have I been keeping fit
health_recommend:
  - what workout should I do tomorrow
  - should I rest or train
  - give me something to get moving
  - what is next in my training
meal_question:
  - what did I eat last month
  - what was on my plate last month
  - what have I been living on lately
food_recommend:
  - what should I cook tonight
  - I have no idea what to make for dinner
  - something tasty and cheap to make
  - feed me
meal_plan:
  - what meals are planned this week
  - what are we eating the rest of the week
shopping_list:
  - what is on my shopping list
  - what ingredients are we missing
agenda:
  - what do I have on tomorrow
  - is there anywhere I have to be tomorrow
  - walk me through tomorrow
  - what commitments do I have
free_slots:
  - when am I free tomorrow
  - is there room in my day for a meeting
search_entries:
  - what did I write in my journal about work
  - find the entry where I talked about moving
entries_by_date:
  - read my latest journal entries
  - what did I get up to last month
ideas:
  - what ideas have I written down
  - any brainwaves of mine worth another look
action_items:
  - what is on my to-do list
  - what did I say I would do
  - which chores are still open
summarise_period:
  - summarise last month for me
  - how have I been feeling lately
  - what was last month like for me
search_chats:
  - what did we talk about before
  - find our conversation about travel
daily_brief:
  - give me my morning briefing
  - what do I need to know today
weekly_review:
  - review my week
  - how did my week go overall
cross_insights:
  - do you see any patterns in my life
  - does exercise make me happier
recall:
  - what is my locker code
  - where did I put my passport
  - what is the wifi password
  - who is my dentist
  - what did my boss say about the project
  - when is my sister's birthday
  - which paint did we use in the bedroom
talk:
  - hello there
  - thanks, that helps
  - tell me a joke
  - what is the capital of France
  - how does compound interest work
  - write a short note to my neighbour
  - I feel a bit down
  - how do I boil an egg
  - what is a good way to warm up before a run
  - is coffee bad for you
