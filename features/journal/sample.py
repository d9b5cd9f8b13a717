"""A made-up journal of a year, kept closely for the last five months, with a few patterns in it to find."""

import random
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from features.journal.logic.entry import Arrival, fingerprint, read_entry
from features.journal.services.editing import add_many
from features.shared.context import Context
from features.shared.sample import is_away, occasions, slept_badly

DAYS, YEAR = 150, 365
# Days ago, the hour, and the text.
LATEST = [
    (1, 21, "um so the river was misty tonight and, you know, it felt great. I ran 5 km in 29 minutes. I need to "
     "book the bike in for a service. #running"),
    (2, 20, "Dinner with Priya. We had lentil curry and laughed a lot.\n\nIdea: a shared cookbook of everything "
     "we have cooked together. #cooking"),
    (3, 12, "Meeting with Marco about the spring launch.\n\nWe decided to drop the second prototype. I'm not happy "
     "about the deadline.\n\nTo do:\n- Send Marco the budget\n- Book a room for the demo\n#work"),
    (5, 8, "I learned that basil roots in a glass of water within a week. What if we grew herbs here? #garden"),
    (6, 19, "Should I sign up for the 10k in the park? I'm nervous about the hills, and excited too. #running"),
    (9, 18, "Weekend list\n\n- [x] Post the parcel\n- [ ] Call Mum about her birthday\n- [x] Return the drill"),
]  # fmt: skip
YEARS_AGO = [
    "First night in the new flat. No furniture yet, so we ate on the floor. Tired and very happy.",
    "Walked to the lighthouse with Dad. He told the story of the lost dinghy again, and I was grateful to hear it.",
]
WORK = (
    ["The deadline moved again", "Back-to-back calls at the office", "The client wants another round of changes",
     "Stayed late at work to finish the slides", "My manager reshuffled the whole plan"],
    ["I felt stressed all afternoon", "Frustrated and drained", "I'm worried we won't make it", "Overwhelmed"],
)  # fmt: skip
OUTSIDE = (
    ["A long walk around the lake", "Hiked up to the old quarry", "Took the forest path with a flask of tea",
     "Sat in the park and watched the kites", "Walked along the beach against the wind"],
    ["I came home calm and happy", "Grateful for days like this", "It was wonderful", "I feel refreshed"],
)  # fmt: skip
GUITAR = (
    ["Twenty minutes of guitar", "Practised the chord changes on the guitar", "Played a whole song without stopping"],
    ["Proud of that", "It was fun", "Tired afterwards", "Hopeful that it will stick"],
)
OTHER = (
    ["Cooked a big pot of soup", "Finished another chapter of the novel", "Phoned my sister", "Did the laundry",
     "Rain all day", "Tried the new bakery on the corner", "Sorted a box of old photos", "Fixed the wobbly shelf"],
    ["A calm day", "A bit tired", "Glad I did", "Uneventful otherwise", "A little restless", "In a good mood"],
)  # fmt: skip


def _earlier(today: date) -> Iterator[tuple[datetime, str]]:
    dice = random.Random(7)
    for ago in [*range(10, DAYS), *range(DAYS, YEAR, 4)]:
        day = today - timedelta(ago)
        usual = {0: WORK, 5: OUTSIDE, 6: OUTSIDE}.get(day.weekday(), OTHER)
        if usual is OTHER and ago < 28:
            usual = GUITAR
        if slept_badly(day, today):
            usual = WORK
        if usual is not OTHER or dice.random() < 0.6:
            happened, felt = usual if dice.random() < 0.9 else OTHER
            at = datetime.combine(day, time(dice.choice([8, 13, 19, 20, 21]), dice.randrange(60)))
            yield at, f"{dice.choice(happened)}. {dice.choice(felt)}."


def fill(context: Context) -> None:
    today = context.today
    told = {day: occasion.entry for day, occasion in occasions(today) if occasion.entry}
    written = [
        *((datetime.combine(today - timedelta(ago), time(hour, 10)), text) for ago, hour, text in LATEST),
        *((datetime.combine(today - relativedelta(years=n), time(21)), text) for n, text in enumerate(YEARS_AGO, 1)),
        *((datetime.combine(day, time(22, 5)), text) for day, text in told.items()),
        *((at, text) for at, text in _earlier(today) if at.date() not in told and not is_away(at.date(), today)),
    ]
    add_many(context, [Arrival(*read_entry(at, text), fingerprint(at, text)) for at, text in sorted(written)])
