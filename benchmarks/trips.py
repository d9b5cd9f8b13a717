"""Finding planted trips in made-up histories of ten banks' styles, and the trips' pages on a long one."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from benchmarks.data.money import statement
from benchmarks.data.trip_styles import STYLES
from benchmarks.data.trips import TravelHistory, history, is_same_trip
from benchmarks.harness import Measurement, Server, lifeos, p95_ms, seconds

PEOPLE, SEVEN_YEARS = 2 * len(STYLES), 2557


def _load(server: Server, person: TravelHistory) -> None:
    server.delete("/api/data", params={"confirm": "erase"})
    server.patch("/api/profile", json={"currency": person.style.currency, "timezone": person.style.zone})
    server.post("/upload/transactions", files={"file": ("history.csv", statement(person.lines))})
    server.settle()


def _accuracy(server: Server) -> Iterator[Measurement]:
    right = planted = shown = 0
    for person in map(history, range(PEOPLE)):
        _load(server, person)
        trips = server.get("/api/trips").json()["trips"]
        found = [(date.fromisoformat(trip["start"]), date.fromisoformat(trip["end"])) for trip in trips]
        planted, shown = planted + len(person.trips), shown + len(found)
        for start, end, _ in person.trips:
            if same := next((one for one in found if is_same_trip(one, (start, end))), None):
                found.remove(same)
                right += 1
    yield Measurement(f"Of {planted} planted trips, those found", 100 * right / planted, "%", at_least=90)
    yield Measurement("Of the trips found, those that are real", 100 * right / shown, "%", at_least=90)


def measure() -> Iterator[Measurement]:
    with lifeos() as server:
        yield from _accuracy(server)
        _load(server, history(3, SEVEN_YEARS))
        trips = partial(server.get, "/api/trips")
        yield Measurement("The trips of seven years, straight after the import", seconds(trips) * 1000, "ms")
        yield Measurement("The list of trips", p95_ms(trips), "ms", at_most=100)
        one = partial(server.get, f"/api/trips/{trips().json()['trips'][0]['start']}")
        yield Measurement("One trip", p95_ms(one), "ms", at_most=100)
        ask = partial(server.card, "chat", "what did my last trip cost", None)
        ask()  # the first question of all also warms the router
        yield Measurement("A question about a trip", p95_ms(ask, 20), "ms", at_most=100)
