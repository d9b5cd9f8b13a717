"""The made-up story that the areas' samples share: a week in Lisbon, and the other days of the year that stood out.

Each area takes its own part of an occasion, so that a concert has its ticket, its calendar event and its entry.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

AWAY = range(51, 58)
"""The days of the trip, counted back from today."""


@dataclass(frozen=True)
class SampleEvent:
    title: str
    hour: int | None
    """None for one that takes whole days."""
    minutes: int
    place: str = ""


@dataclass(frozen=True)
class SampleOuting:
    activity: str
    title: str
    km: float
    minutes: int


@dataclass(frozen=True)
class Occasion:
    days_ago: int
    entry: str = ""
    paid: Sequence[tuple[str, int]] = ()
    """The card's wording, and cents."""
    event: SampleEvent | None = None
    outing: SampleOuting | None = None
    dinner: str = ""


TRIP = (
    Occasion(
        104,
        "Booked the flights to see Maya. Seven whole days. So excited!",
        [("UNITED AIRLINES 0162198830412", 742_60)],
    ),
    Occasion(96, paid=[("ALFAMA PATIO HOTEL BOOKING.COM", 564_00)]),
    Occasion(
        57,
        "Landed in Lisbon. Maya was waiting at the gate with a paper sign. Exhausted and very happy.",
        [("METRO AEROPORTO LISBOA PT", 7_40), ("RESTAURANTE MIRADOURO LISBOA PT", 41_85)],
        SampleEvent("Lisbon with Maya", None, len(AWAY) * 24 * 60, "Lisbon, Portugal"),
        dinner="grilled sardines",
    ),
    Occasion(
        56,
        "Got lost in Alfama on purpose. Tiles, washing lines, and custard tarts still warm. A wonderful day.",
        [("CAFE AURORA LISBOA PT", 6_90), ("CASTLE MUSEUM LISBOA PT", 32_70)],
        outing=SampleOuting("walk", "Alfama and the castle", 9.4, 170),
        dinner="salt cod with potatoes",
    ),
    Occasion(55, paid=[("CAFE DO ELECTRICO LISBOA PT", 9_25), ("PINGO DOCE GRACA LISBOA PT", 23_10)]),
    Occasion(
        54,
        "Took the train to Sintra and climbed through the fog to the palace. I loved every step.",
        [("ROSSIO RAILWAY LISBOA PT", 10_60), ("RESTAURANTE DA SERRA SINTRA PT", 52_30)],
        outing=SampleOuting("hike", "Up to the palace in Sintra", 11.2, 215),
    ),
    Occasion(
        53,
        "Fado in a room with eight tables. Nobody moved while she sang. Grateful to have been there.",
        [("AZULEJO MUSEUM LISBOA PT", 17_40), ("RESTAURANTE O FADISTA LISBOA PT", 78_50)],
        SampleEvent("Fado night", 21, 120, "Alfama, Lisbon"),
        dinner="octopus rice",
    ),
    Occasion(52, paid=[("CAFE AURORA LISBOA PT", 8_15), ("ESQUINA BOOKSHOP LISBOA PT", 27_90)]),
    Occasion(
        51,
        "One last coffee with Maya, then the long flight home. Sad to leave.",
        [("CAFE DO ELECTRICO LISBOA PT", 5_80), ("TAXI AEROPORTO LISBOA PT", 19_60)],
    ),
)
AT_HOME = (
    Occasion(
        365,
        paid=[("TST* MARIGOLD KITCHEN PORTLAND OR", 64_20)],
        event=SampleEvent("Dinner with Priya", 19, 120, "Marigold Kitchen"),
    ),
    Occasion(
        338,
        "Bought proper running shoes, so now there is no excuse. Hopeful.",
        [("STRIDE SPORTING GOODS PORTLAND OR", 128_00)],
    ),
    Occasion(
        301,
        "Leo got us standing tickets. My ears are still ringing and I can't stop smiling. Amazing night.",
        [("ALDER STREET THEATER PORTLAND OR", 58_00), ("LAST STOP TACOS PORTLAND OR", 16_50)],
        SampleEvent("Concert with Leo", 20, 180, "Alder Street Theater"),
    ),
    Occasion(
        263,
        "The car died on the bridge, in the rush hour. An expensive, miserable day.",
        [("EASTSIDE AUTO REPAIR PORTLAND OR", 486_35)],
    ),
    Occasion(
        229,
        "Walked the whole ridge with Priya, and we had the top to ourselves. Proud of us.",
        [("TRAILHEAD DINER PORTLAND OR", 31_80)],
        outing=SampleOuting("hike", "The ridge trail", 16.8, 290),
    ),
    Occasion(
        192,
        "Nina and Tom got married. I cried at the speeches and danced until they put the lights on. So happy for them.",
        [("FOXGLOVE FLORIST PORTLAND OR", 45_00)],
        SampleEvent("Nina and Tom's wedding", 14, 540, "Juniper Hall"),
    ),
    Occasion(
        163,
        "My first race. I went out too fast, hung on, and finished. Thrilled.",
        [("SQ *LITTLE OWL COFFEE PORTLAND OR", 12_75)],
        SampleEvent("Riverside 5K", 9, 90, "Riverside Park"),
        SampleOuting("run", "Riverside 5K", 5.0, 31),
    ),
    Occasion(
        131,
        "Made a bowl at the pottery class. It leans, and I love it.",
        [("KILN HOUSE POTTERY PORTLAND OR", 65_00)],
        SampleEvent("Pottery class", 18, 150),
    ),
)


def occasions(today: date) -> Iterator[tuple[date, Occasion]]:
    return ((today - timedelta(one.days_ago), one) for one in (*AT_HOME, *TRIP))


def is_away(day: date, today: date) -> bool:
    return (today - day).days in AWAY


def slept_badly(day: date, today: date) -> bool:
    """Such nights fall on any weekday, and a hard day follows. It gives Connections something to find."""
    ago = (today - day).days
    return ago >= 14 and random.Random(ago).random() < 0.18
