"""Made-up bank histories with planted trips, among commutes, family visits, day trips, moves and orders from abroad."""

import random
from dataclasses import dataclass, field
from datetime import date, timedelta

from benchmarks.data.trip_styles import STYLES, BankStyle, MadeUpCharge, MadeUpTown, lines_of, towns
from benchmarks.harness import NOW

LAST_DAY = date.fromisoformat(NOW[:10]) - timedelta(days=1)
SYLLABLES = ("BRA", "KO", "MEL", "TUR", "VI", "SAN", "DOR", "LU", "PEX", "NAR", "QUI", "ZEL", "HOM", "FAY", "GRI", "WO")
TRADES = ("CAFE {}", "{} GRILL", "{} MARKET", "{} BAKERY", "THE {} ARMS", "{} BOOKS", "{}", "{} LTD", "{} & SONS")
TRADES_ABROAD = ("RESTAURANTE {}", "CAFE {}", "BAR {}", "{} SRL", "LA {}", "{}", "{}", "MUSEO {}", "SUPERMERCADO {}")
CHAINS = ("ALDI", "STARBUCKS", "MCDONALDS", "SHELL", "SUBWAY", "LIDL")
NAMED_AFTER_TOWNS = ("PIZZERIA NAPOLI", "CAFE ROMA", "TASTE OF DELHI", "BOSTON TEA ROOM", "ISTANBUL GRILL")
ONLINE = ("AMAZON MKTPLACE", "PAYPAL *{}", "{} DIRECT", "{}.COM", "{} LTD", "DELIVEROO", "UBER *TRIP")
HOTELS = ("HOTEL {}", "{} GUEST HOUSE", "{} HOUSE", "IBIS {}")
AIRLINES = ("RYANAIR", "LUFTHANSA", "DELTA AIR LINES", "QANTAS AIRWAYS")


@dataclass
class TravelHistory:
    style: BankStyle
    lines: list[tuple[date, str, int]] = field(default_factory=list)
    trips: list[tuple[date, date, str]] = field(default_factory=list)


class _Traveller:
    def __init__(self, style: BankStyle, dice: random.Random, days: int) -> None:
        self.style, self.dice = style, dice
        self.first = LAST_DAY - timedelta(days=days)
        self.domestic, self.abroad = towns(style.country)
        self.home, self.next_home, self.family, self.work, self.head_office, *self.resorts = dice.sample(
            self.domestic, len(self.domestic)
        )
        self.moves_on = self.first + timedelta(days=days // 2) if dice.random() < 0.3 else date.max
        self.commutes, self.shares_account = dice.random() < 0.25, dice.random() < 0.15
        self.pace = dice.uniform(0.8, 2.6)
        self.charges: list[MadeUpCharge] = []
        self.trips: list[tuple[date, date, str]] = []
        self._shops: dict[MadeUpTown, list[str]] = {}

    def name(self, wording: str) -> str:
        return wording.format("".join(self.dice.choices(SYLLABLES, k=self.dice.randint(2, 3))))

    def pay(self, day: date, shop: str, town: MadeUpTown | None, size: float = 7.4) -> None:
        if self.first <= day <= LAST_DAY:
            self.charges.append(MadeUpCharge(day, shop, town, round(self.dice.lognormvariate(size, 0.7))))

    def times(self, mean: float) -> range:
        return range(sum(self.dice.random() < mean / 8 for _ in range(8)))

    def new_shop(self, town: MadeUpTown) -> str:
        if self.dice.random() < 0.2:
            return f"{self.dice.choice(CHAINS)} {self.dice.randint(100, 9999)}"
        if self.dice.random() < 0.08:
            return self.dice.choice((f"{town.name} {self.name('{}')}", "ATM WITHDRAWAL"))
        return self.name(self.dice.choice(TRADES if town.currency == self.home.currency else TRADES_ABROAD))

    def usual_day(self, day: date, town: MadeUpTown, pace: float, shops: int) -> None:
        usual = self._shops.setdefault(town, [])
        usual += [self.new_shop(town) for _ in range(shops - len(usual))]
        for _ in self.times(pace):
            known = usual[int(shops * self.dice.random() ** 2)]
            novel = self.dice.choice(NAMED_AFTER_TOWNS) if self.dice.random() < 0.1 else self.new_shop(town)
            self.pay(day, novel if self.dice.random() < 0.15 else known, town)

    def trip(self, start: date, home: MadeUpTown) -> date:
        is_abroad = self.dice.random() < 0.55
        town = self.dice.choice(self.abroad if is_abroad else self.resorts)
        nights = self.dice.choice((3, 4, 6, 7, 7, 10, 14) if is_abroad else (2, 2, 2, 3, 4, 6))
        end, pace = start + timedelta(days=nights), self.dice.uniform(1, 3.5)
        if is_abroad:
            self.pay(start - timedelta(days=self.dice.randint(10, 90)), self.dice.choice(AIRLINES), None, 10)
        if (lodging := self.dice.random()) < 0.45:
            self.pay(self.dice.choice((start, end)), self.name(self.dice.choice(HOTELS)), town, 10.3)
        elif lodging < 0.8:
            self.pay(start - timedelta(days=self.dice.randint(5, 60)), "AIRBNB * HM4X2K9", None, 10.3)
        for night in range(nights + 1):
            day, travelling = start + timedelta(days=night), night in (0, nights)
            for _ in self.times(pace * (0.6 if travelling else 1)):
                self.pay(day, self.new_shop(town), town)
            self.usual_day(day, home, self.pace * (0.5 if self.shares_account else 0.3 * travelling), 25)
        self.trips.append((start, end, town.name))
        return end

    def from_the_sofa(self, day: date) -> None:
        if day.day == 9:
            self.charges.append(MadeUpCharge(day, "CLOUDNOTE LABS", self.abroad[0], 899))
            self.charges.append(MadeUpCharge(day, "RIVERSIDE HOMES RENT", None, 950_00))
        for _ in self.times(0.3):
            self.pay(day, self.name(self.dice.choice(ONLINE)), self.dice.choice((None, self.head_office)))
        for _ in range(self.dice.choice((1, 1, 3)) if self.dice.random() < 0.03 else 0):
            self.pay(day, self.name(self.dice.choice(ONLINE[1:5])), self.dice.choice(self.abroad))

    def live(self) -> None:
        day, rested = self.first, self.first + timedelta(days=30)
        weeks_between_visits = self.dice.choice((4, 6, 8, 1000))
        while day <= LAST_DAY:
            home, start = self.next_home if day >= self.moves_on else self.home, day
            is_free = rested <= day < LAST_DAY - timedelta(days=20)
            if is_free and self.dice.random() < (0.035 if day.weekday() == 4 else 0.008):
                day = self.trip(day, home)
                rested = day + timedelta(days=14)
            elif day.toordinal() // 7 % weeks_between_visits == 1 and day.weekday() in (4, 5):
                self.usual_day(day, self.family, 2, 6)
            elif self.commutes and day.weekday() in (1, 3):
                self.usual_day(day, self.work, 1.6, 8)
            elif day.weekday() == 5 and self.dice.random() < 0.06:
                town = self.dice.choice(self.resorts)
                for _ in range(self.dice.randint(1, 3)):
                    self.pay(day, self.new_shop(town), town)
            else:
                self.usual_day(day, home, self.pace, 25)
            for offset in range((day - start).days + 1):
                self.from_the_sofa(start + timedelta(days=offset))
            day += timedelta(days=1)


def history(seed: int, days: int = 1100) -> TravelHistory:
    """The seeds take the banks' styles in turn."""
    style, dice = STYLES[seed % len(STYLES)], random.Random(seed)
    traveller = _Traveller(style, dice, days)
    traveller.live()
    lines = [line for charge in traveller.charges for line in lines_of(charge, style, dice) if line[0] <= LAST_DAY]
    return TravelHistory(style, sorted(lines, key=lambda line: line[0]), traveller.trips)


def is_same_trip(one: tuple[date, date], other: tuple[date, date]) -> bool:
    """Whether they share at least half of the days that they span together."""
    shared = (min(one[1], other[1]) - max(one[0], other[0])).days + 1
    return 2 * shared >= (max(one[1], other[1]) - min(one[0], other[0])).days + 1
