# Model-written and model-labelled messages. The clock stands at Monday 2027-01-04 09:00.
# `want` holds the tool and the slots that must come out; `from` and `to` are the period's ends.
# None of them is among the router's examples on purpose, though a few short ones are bound to be.
- want: {tool: money_question, measure: total, subject: Starbucks, from: 2026-12-01, to: 2027-01-01}
  first:
    - How much did I spend at Starbucks last month?
    - starbucks december total
    - What did Starbucks cost me in December?
    - how much went to starbuks last month
    - Add up my Starbucks charges for Dec 2026
    - hw much did i spnd at starbucks last mnth
    - What's the damage at Starbucks last month?
    - Could you tell me what I paid Starbucks in December, please?
    - Last month, Starbucks?
    - my starbucks spend for december
    - how much $ did i blow on starbucks in dec
  second:
    - I'd like to know my December Starbucks bill
    - how much did starbucks get from me last month
    - Tally Starbucks for the previous month
    - whats my starbucks tab for december
    - In December, how much money did I leave at Starbucks?
    - sum of starbcuks purchases last month
    - How badly did Starbucks hit my wallet in December?
- want: {tool: money_question, measure: total, subject: Trader Joe's, from: 2026-01-01, to: 2027-01-01}
  first: [trader joes total for 2026, "What did I spend at Trader Joe’s last year?", "traderjoes 2026", "How much did I drop at trader joe in 2026?"]
  second: ["Total outlay at Trader Joe's over 2026?", "all of last year at trader joes, how much", "What did my Trader Joes shopping come to in 2026?", "2026 spend: trader jos"]
- want: {tool: money_question, measure: total, subject: Groceries, from: 2026-07-01, to: 2026-10-01}
  first: ["How much on groceries in Q3?", "grocery spending from July to September", "What did I spend at the supermarket in the third quarter of 2026?"]
  second: ["groceries bill for Q3 2026", "How much did food shopping cost between July and September?", "what were my grocerys expenses in q3"]
- want: {tool: money_question, measure: total, subject: Cash, from: 2026-01-01, to: 2027-01-01}
  first: [how much cash did i take out of ATMs in 2026, "Total ATM withdrawals last year?", "How much did I withdraw in 2026?"]
  second: ["cash withdrawals 2026", "How much money did I pull from cash machines last year?", "what did i get out of the atm in 2026"]
- want: {tool: money_question, measure: total, subject: Fuel, from: 2026-11-01, to: 2026-12-01}
  first: ["How much did I spend on gas in November?", "petrol costs nov"]
  second: ["what did filling up the car cost me in November", "November fuel spending"]
- want: {tool: money_question, measure: total, subject: "", from: 2026-12-01, to: 2027-01-01}
  first: ["How much did I spend last month?", "total spending in december", "What were my expenses for December?", "how much did I burn through last month"]
  second: ["What went out of my account in December?", "December outgoings", "how much have i spent altogether last month", "Give me last month's spending total"]
- want: {tool: money_question, measure: total, subject: Uber Eats}
  first: ["How much have I spent on Uber Eats?", ubereats total]
  second: ["What has Uber Eats cost me so far?", "lifetime uber eats spending"]
- want: {tool: money_question, subject: Fern Hollow Coffee, from: 2026-10-01}
  first: ["How much at Fern Hollow in October?"]
  second: ["fern hollow coffee october spend", "what did I pay at fern holow in oct"]
- want: {tool: money_question, measure: count, subject: Starbucks, from: 2026-10-01, to: 2026-11-01}
  first: ["How many times did I go to Starbucks in October?", "number of starbucks visits in oct", "How often did I hit Starbucks in October?", "count my Starbucks purchases for October", "how many starbucks runs did i make in october"]
  second: ["October Starbucks trips, how many?", "How many Starbucks charges were there in October?", "# of times at starbucks in october", "how many coffees did I buy at Starbucks in October", "How frequently was I at Starbucks during October?"]
- want: {tool: money_question, measure: latest, subject: Target}
  first: ["When was my last Target purchase?", "when did i last shop at target", "most recent Target charge", "How long since I went to Target?", "last time at target?"]
  second: ["What day did I last buy something from Target?", "When was I last in Target", "date of my latest target transaction", "When's the last time I set foot in Target?"]
- want: {tool: money_question, measure: largest, subject: Costco, from: 2026-01-01, to: 2027-01-01}
  first: ["What was my biggest Costco trip in 2026?", "most I spent at costco in one go last year", "priciest Costco run of 2026", "largest costco charge 2026"]
  second: ["My most expensive Costco haul last year?", "What's the highest single Costco bill in 2026", "max costco purchase in 2026", "Which Costco visit cost the most in 2026?"]
- want: {tool: money_question, measure: smallest, subject: Kroger}
  first: ["What's the least I ever spent at Kroger?"]
  second: ["cheapest kroger trip"]
- want: {tool: money_question, measure: average, subject: Kroger, per: ""}
  first: ["What's my average Kroger bill?", "how much do I usually spend at kroger"]
  second: ["typical Kroger receipt", "On average, what does a trip to Kroger cost me?"]
- want: {tool: money_question, measure: average, subject: Groceries, per: month}
  first: ["How much do I spend on groceries a month?", "average monthly grocery spend"]
  second: ["groceries per month on average", "What do I typically spend on groceries each month?"]
- want: {tool: money_question, metric: price, subject: Rent}
  first: ["What is my rent now?", "how much is rent", "What am I paying in rent these days?", "current rent"]
  second: ["How much rent do I pay?", "what's the rent at the moment", "What does my apartment cost me now?", "How much is my monthly rent?"]
- want: {tool: money_question, metric: price, subject: Netflix}
  first: ["How much is Netflix?", "What does Netflix charge me?", "How much do I pay for netflix each month?"]
  second: ["netflix price", "What's my Netflix subscription costing me?", "How much does netflx cost now"]
- want: {tool: money_question, metric: income, subject: "", from: 2026-12-01}
  first: ["How much did I earn last month?", "income in december", "How much did I make in December?"]
  second: ["What did I get paid in December?", "how much money came in last month", "December paychecks total"]
- want: {tool: money_question, metric: budget, subject: ""}
  first: ["How much budget is left?", "Am I over budget?", "how much do I have left to spend this month"]
  second: ["What's remaining in my budget?", "am i on track with my budget", "How much can I still spend?"]
- want: {tool: money_question, metric: subscriptions, subject: ""}
  first: ["What subscriptions do I have?", "list my recurring charges", "How much do my subscriptions cost?"]
  second: ["What am I subscribed to?", "show me my active subscriptions", "total of my subs per month"]
- want: {tool: money_question, measure: compare}
  first: ["Did I spend more in November or December?", "Costco vs Kroger last year", "compare groceries in October and November"]
  second: ["Was December pricier than November for groceries?", "Do I spend more at Target or Costco?"]
- want: {tool: money_review}
  first: ["Which subscriptions should I cancel?", "Where can I save money?", "review my finances"]
  second: ["Any subscriptions worth getting rid of?", "help me cut my spending", "What am I wasting money on?"]
- want: {tool: training_question, measure: total, subject: run, metric: distance, from: 2026-12-01, to: 2027-01-01}
  first: ["How far did I run in December?", "running distance last month", "How many km did I run in Dec?", "december running mileage", "how many miles did i jog last month", "total kilometres run in December"]
  second: ["What distance did I cover running last month?", "km ran in december", "How far have I jogged in December 2026?", "Add up the distance of my December runs", "how far did i rnu last month", "How many k's did I rack up on my runs in December?"]
- want: {tool: training_question, measure: count, subject: "", from: 2026-12-28, to: 2027-01-04}
  first: ["How many workouts did I do last week?", "how many times did I work out last week", "number of training sessions last week", "How often did I exercise last week?"]
  second: ["workout count for last week", "How many times did I train last week?", "how many wrokouts last week", "Last week, how many sessions did I get in?"]
- want: {tool: training_question, measure: count, subject: ride}
  first: ["How many bike rides have I done?", "how many times did I go cycling in November"]
  second: ["How often did I get on the bike in October?", "number of rides in 2026"]
- want: {tool: training_question, measure: count, subject: strength}
  first: ["How many times did I lift in November?", "how many strength sessions last month"]
  second: ["How many times did I go to the gym in December?", "count my weight training sessions"]
- want: {tool: training_question, measure: largest, subject: run}
  first: ["What's my longest run?", "furthest I've ever run", "my longest run in 2026?"]
  second: ["What's the farthest I have run in one go?", "How long was my longest run?", "biggest run ever"]
- want: {tool: training_question, measure: latest, subject: swim}
  first: ["When did I last swim?", "last swim", "When was I last in the pool?", "How long ago was my last swim?"]
  second: ["When did I last go swimming?", "most recent swim date", "What day was my latest swim?", "how many days since I swam"]
- want: {tool: training_question, measure: total, metric: minutes, from: 2026-11-01}
  first: ["How many minutes did I train in November?", "How much time did I spend cycling in November?", "hours of exercise in november"]
  second: ["How long did I spend running in November?", "total workout time for November"]
- want: {tool: training_question, measure: average, subject: run}
  first: ["What's my average running pace?", "how far do I usually run"]
  second: ["average run distance", "How many km do I run per week?"]
- want: {tool: health_recommend}
  first: ["What should I train tomorrow?", "suggest a workout", "Should I rest today?", "What's tomorrow's workout?"]
  second: ["What's my next session?", "should i go for a run tomorrow", "Recommend some exercise for today"]
- want: {tool: meal_question, measure: list, from: 2027-01-03}
  first: ["What did I eat yesterday?", "what did i have for dinner last night", "yesterday's meals", "What was lunch yesterday?"]
  second: ["Remind me what I ate yesterday", "show my food log for yesterday", "What did we have for supper yesterday?", "what'd I eat last night"]
- want: {tool: meal_question, measure: latest, subject: salmon}
  first: ["When did I last have salmon?"]
  second: ["When's the last time I ate salmon?"]
- want: {tool: meal_question, measure: count, subject: pasta}
  first: ["How many times did I eat pasta last month?"]
  second: ["how often have I had pasta"]
- want: {tool: food_recommend}
  first: ["What should I cook tonight?", "what's for dinner", "dinner ideas", "I'm hungry"]
  second: ["Suggest something to eat", "What can I make for dinner with what's on sale?", "give me a recipe for tonight"]
- want: {tool: meal_plan}
  first: ["What's on the meal plan?"]
  second: ["show this week's menu"]
- want: {tool: shopping_list}
  first: ["What's on my shopping list?", "What do I need to buy?"]
  second: ["grocery list please"]
- want: {tool: agenda, from: 2027-01-08, to: 2027-01-09}
  first: ["What do I have on Friday?", "friday's schedule", "Anything planned for Friday?", "What's on Friday?", "am i busy on friday", "What does my Friday look like?", "any reminders for Friday?"]
  second: ["What have I got going on this Friday?", "What's on my calendar for Jan 8?", "do i need to do anything friday", "Show me Friday's agenda", "What am I doing Friday?", "what's coming up on friday", "Plans for Friday?"]
- want: {tool: find_event}
  first: ["When is my dentist appointment?", "What time is the team check-in?"]
  second: ["When do I need to renew my passport?"]
- want: {tool: free_slots}
  first: ["When am I free tomorrow?", "Do I have any free time on Thursday?"]
  second: ["am i available wednesday afternoon", "find me a gap tomorrow"]
- want: {tool: search_entries}
  first: ["What did I write about the move?", "search my journal for Lisbon", "entries mentioning Priya"]
  second: ["Did I ever journal about burnout?", "Find diary entries on the garden"]
- want: {tool: entries_by_date}
  first: ["What did I write yesterday?", "show my journal from last week"]
  second: ["read me my entries from December"]
- want: {tool: ideas}
  first: ["What ideas have I had?"]
  second: ["list my ideas"]
- want: {tool: action_items}
  first: ["What's on my to-do list?", "action items"]
  second: ["What do I still need to do?", "any open tasks?"]
- want: {tool: summarise_period}
  first: ["Summarise last month", "How was my December?"]
  second: ["give me a recap of November", "How have I been feeling this week?"]
- want: {tool: around_entry}
  first: ["What happened before the job interview?"]
  second: ["What did I write after the Lisbon trip?"]
- want: {tool: search_chats}
  first: ["When did we talk about mortgages?", "search my chats for sourdough"]
  second: ["Did I ask you about visas before?"]
- want: {tool: daily_brief}
  first: ["Give me my daily brief", "catch me up"]
  second: ["morning briefing please"]
- want: {tool: weekly_review}
  first: [weekly review]
  second: ["Can you review my week?"]
- want: {tool: cross_insights}
  first: ["Am I happier on days I work out?"]
  second: ["Do you notice any patterns in my data?"]
- want: {tool: gym_cost}
  first: ["What does the gym cost me per visit?"]
  second: []
- want: {tool: recall}
  first:
    - What's the code for my bike lock?
    - Where do I work?
    - Where is the spare key?
    - What is my blood type?
    - What did my landlord say about the boiler?
    - What's my Netflix password?
    - what's my gym locker number
    - What's my Costco membership number?
    - Do you remember where I parked?
    - who is my doctor
    - What size running shoes do I wear?
    - What's the wifi password?
    - How tall am I?
    - What did the landlord say about the rent?
    - bike lock code?
    - How many siblings do I have?
    - What's my favourite food?
  second:
    - Which company do I work for?
    - remind me what my passport number is
    - Where did I leave the spare key?
    - What's my sister's name?
    - When is my mum's birthday?
    - Who's my employer these days?
    - What am I allergic to?
    - whats the combination to my bike lock
    - What was my resting heart rate?
    - What did the mechanic tell me about the brakes?
    - Which gym do I go to?
    - how old is my cat
    - Tell me my license plate
    - What car do I drive?
    - What's the name of my swim coach?
- want: {tool: training_question, metric: body weight}
  first: ["How much do I weigh?"]
  second: []
- want: {tool: training_question, metric: sleep}
  first: []
  second: ["How many hours did I sleep last night?"]
- want: {tool: talk}
  first: ["hello", "Thanks!", "Tell me a joke", "How do I make risotto?", "I didn't run today", "I'm going to run 5k tomorrow", "I wish I had eaten breakfast", "I ran out of milk", "She ran 10k yesterday", "I had a terrible day", "I skipped lunch", "I usually run 5k on Sundays", "If I ran 10k, would that be too much", "I spent too much time on my phone"]
  second: ["good morning", "What is an index fund?", "I should have gone swimming", "Never had dinner last night", "My brother had pizza for lunch", "I ran into Sam at the shop", "thinking of having pasta for dinner", "I had a meeting over lunch", "Explain how tides work"]
- want: {tool: log_workout}
  first: [ran 5.3k this morning in 29 minutes, "Just did 30 minutes of yoga", "Went for a 20 km bike ride yesterday", "5k run, 27 min", "log a swim of 1500m", "squat 3x5 100kg", "Did 45 min of weights", "I swam for half an hour"]
  second: ["Got back from a 7 km jog", "This morning I cycled 18km in 50 mins", "finished a 40 minute strength session", "I've just run 4 miles", "Add a 3k walk for today", "Today's run: 6.2 km, 35 minutes", "managed 8k on the treadmill"]
- want: {tool: log_meal}
  first: [I had lentil soup for dinner last night, "Ate a chicken salad", "Breakfast was oatmeal with berries", "lunch: tuna sandwich", "pasta for dinner yesterday", "log porridge for breakfast"]
  second: ["Last night's dinner was mushroom risotto", "For lunch I had a burrito", "we made tacos last night", "Just finished a bowl of ramen", "Dinner yesterday: salmon and rice", "grabbed a bagel this morning"]
- want: {tool: remember}
  first: [Remember that my bike lock code is 4821, "Note that the spare key is under the blue pot", "Don't forget that Ana is vegetarian", "FYI my locker is 212", "remeber my passport expires in June 2029", "Can you remember that I park on level 3?", "My dentist is Dr. Okafor", "I now work at Northside Clinic"]
  second: ["Please keep in mind that I hate cilantro", "Make a note: the wifi password is otter42", "remember: bins go out on Tuesday", "Save this: gate code 7731", "My shoe size is 43, remember that", "I want you to remember that my sister is called Mia", "For future reference, the boiler was serviced in May"]
- want: {tool: forget}
  first: [Forget where the spare key is, "forget my bike lock code", "Delete the note about the wifi password"]
  second: ["Please forget what I told you about my locker", "Erase my gate code from your memory", "You can forget the thing about Ana", "remove what you know about my dentist"]
- want: {tool: add_to_schedule}
  first: [Remind me to renew my passport on Friday at 3pm, "Don't let me forget to call mum tomorrow", "Add dentist to my calendar on Thursday at 10", "set a reminder for 6pm to take the bins out", "Remember to water the plants on Saturday", "I have a dentist appointment on Friday at 2pm"]
  second: ["Schedule lunch with Ben next Tuesday at noon", "can you remind me friday 3pm about the passport", "Put haircut on Wednesday at 4 in my calendar", "todo: fix the gate", "On Friday at 9, remind me to pay the plumber", "I need a reminder to book flights tomorrow"]
- want: {tool: add_entry}
  first: ["Journal: long day, but the talk went well.", "Add to my journal that I felt calm today"]
  second: ["dear diary, it finally snowed", "Write in my diary: ran 5k and felt great"]
