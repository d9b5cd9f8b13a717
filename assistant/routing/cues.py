"""The words by which a message shows what it is about, and what it wants measured."""

import re

from assistant.routing.conditions import LEAVES_OUT
from assistant.routing.words import FILLER, any_of, cue

SPENDING = cue("""
    spend|spends|spent|spending|pay|pays|paid|paying|payments?|costs?|costing|charges?|charged|charging|purchases?|
    purchased|transactions?|expenses?|expenditures?|outgoings?|outlay|outflows?|money|dollars?|bucks|euros?|bills?|
    billed|prices?|fees?|tab|damage|blow|blew|blown|drop|dropped|shell out|shelled out|fork out|forked out|forked over|
    set me back|run me|ran me|splurged?|burn(?:ed|t)? through|part(?:ed)? with|wasted?|debits?|
    debited|withdraw|withdrew|withdrawn|withdrawals?|expensive|
    priciest|costliest|dearest|cheapest|receipts?|refunds?|refunded|finances|financial|
    increased?|going rate|owe (?:in|for)|gone up|went up|quid|lay out|laid out|cough(?:ed)? up|splash(?:ed)? out
""")
SHOPPING = cue("""
    buy|buys|bought|buying|shop|shopped|shopping|orders?|ordered|visits?|visited|trips?|stops?|stopped|hauls?|runs?|
    use|used|using|swiped?|sent|send|gave|given|hit|popped|stores?|shops|places?|merchants?|category|categories|
    account|card|bank|amount|worth|fill up|filled up|rides?|items?|separate|different|single|individual|rack up|racked
""")
INCOME = cue("""
    income|earn|earned|earning|earnings|salary|wages?|pay ?checks?|pay ?cheques?|payroll|payday|get paid|got paid|
    been paid|was i paid|was i last paid|am i paid|getting paid|take home|bring in|brought in|bring home|came in|
    come in|coming in|(?:pay|pays|paid) me|(?:my )?employer(?= pa[iy])|
    deposits?|deposited|how much (?:money )?(?:did|do|have) i (?:make|made|receive|received)
""")
BUDGET = cue("budgets?|left to spend|overspen[dt]|overspending|can i (?:still )?spend|afford|money (?:is )?left(?! my)")
SUBSCRIPTIONS = cue("subscriptions?|subscribed|subs|recurring|memberships|standing orders|direct debits")

TRAINING = cue("""
    workouts?|train|trained|training|exercises?|exercised|exercising|sessions?|activity|activities|active|fitness|
    cardio|sports?|gym
""")
DISTANCE = cue(
    "how far|distances?|kms?|kilomet(?:er|re)s?|miles?|mileage|met(?:er|re)s|farthest|furthest|ks|(?<=many )k"
)
DURATION = cue("minutes?|mins?|hours?|hrs|duration|how much time|total time|time spent|how long(?! ago| since| has it)")
PACE = cue("pace|fastest|slowest|quickest|how fast|speed")
BODY_WEIGHT = cue("weigh|weighed|weighs|weigh in|body ?weight|my (?:current |latest |last |average |lowest )?weight")
SLEEP = cue("sleep|slept|sleeping")
WEIGHT = cue("heaviest|how heavy|weight|kgs?|lbs?|kilos|1rm|rep max")
EFFORT = cue("cover|covered|clock|clocked|complete|completed|manage|managed|finish|finished|fit|squeezed?|volume")

EATING = cue("""
    eat|ate|eaten|eating|meals?|breakfasts?|brunch|lunch|lunches|dinners?|supper|snacks?|snacked|food|foods|cooked|
    dish|dishes|calories|protein
""")

JOURNAL = cue("journal|diary|entry|entries|journall?ed|write|wrote|written|jotted")
CALENDAR = cue("""
    schedule|scheduled|calendar|agenda|appointments?|reminders?|meetings?|events?|plans|planned|coming up|upcoming|
    lined up|booked|due|on my plate(?! for)|in store
""")

COMPARE = cue("compare|compared|comparing|comparison|versus|vs|than|difference|against|more|less|fewer|higher|lower")
AVERAGE = cue("average|averaged|averaging|(?<!i )mean|typical|typically|usual|usually|normally|normal")
LARGEST = cue("""
    biggest|largest|longest|highest|greatest|priciest|costliest|dearest|heaviest|farthest|furthest|fastest|quickest|max|
    heftiest|steepest|fattest|worst|maximum|top|peak|
    busiest|best|pb|pr|personal record|(?<!at )most(?! recent)|(?:(?<=my )|(?<=ing )|(?<=run ))record(?!s)|
    distance record
""")
SMALLEST = cue("smallest|shortest|lowest|cheapest|(?<!at )least|fewest|slowest|lightest|minimum|tiniest")
FIRST = cue("first|earliest|oldest|start|started|begin|began")
LATEST = cue("""
    last|latest|most recent|most recently|how recently|newest|previous|how long ago|how long since|
    how long has it been
""")
WHEN = cue("when|what date|which date|what day|which day|days since")
COUNT = cue("how many|how often|how frequently|how regularly|number of|count|times|frequency")
LIST = cue("list|itemi[sz]e|breakdown|break down|which|what did i (?:buy|do|order|have|eat)|where did")
TOTAL = cue(
    "how much|how high|totals?|totall?ed|sum|add up|adds up|added up|tally|tot up|altogether|in all|overall|combined"
)
TOGETHER = cue("together|combined|both|plus|totals?|altogether|sum")
OFTEN = cue("often|frequent|frequently|visit|visited|go|times|sessions|workouts|runs|swims|rides")
LEFT_OUT = cue(LEAVES_OUT)
NOW = cue("now|current|currently|these days|nowadays|at the moment|at present|right now")
PER = re.compile(r"\b(?:(?:per|each|every|an?) (?:average |typical )?(day|week|month)\b(?! ago)|(dai|week|month)ly\b)")

# What only a note could tell, even about a merchant or a sport.
DETAIL = cue("""
    passwords?|passcodes?|pins?|codes?|combination|combo|login|username|e-?mail|address|(?<!total )numbers?(?! of)|
    names?|named|called|birthday|anniversary|favou?rites?|sizes?|colou?rs?|brand|model|serial|plate|policy|locker|lock|
    say|said|says|told|mention|mentioned|promised?|recommended|suggested|advice|advised|allergic|allergy|allergies|
    blood|born|expire|expires|expiry|keep|kept|parked|goals?|coach|trainer|buddy|partner|shoes?|
    owe(?! in| for)|owes|lend|lent|
    borrow|borrowed|weigh|tall|old|steps|heart|sleep|slept|vo2|balance
""")
# Conditions that no tool can apply. To ignore one would be to answer another question.
CONDITION = cue(r"""
    how many (?:weeks|months|days(?=.* spen))(?=.* @bound)|(?:which|what) day of the week|
    on (?:weekends|weekdays|(?:mon|tues|wednes|thurs|fri|satur|sun)days)
""")

OF_MONEY = any_of(SPENDING, SHOPPING, INCOME, BUDGET, SUBSCRIPTIONS)
OF_MEASURE = any_of(COMPARE, AVERAGE, LARGEST, SMALLEST, FIRST, LATEST, WHEN, COUNT, LIST, TOTAL, NOW, PER, LEFT_OUT)
ANY_CUE = any_of(OF_MONEY, OF_MEASURE, TRAINING, DISTANCE, DURATION, PACE, WEIGHT, EFFORT, EATING, JOURNAL, CALENDAR)


def is_common(word: str) -> bool:
    """Whether a word belongs to the asking, so that it cannot be the thing asked about."""
    return word in FILLER or ANY_CUE.fullmatch(word) is not None
