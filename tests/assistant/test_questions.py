"""Questions in people's words over one small life. The clock stands at Monday 2027-01-04."""

from datetime import datetime

import pytest

import memory
from app import AREAS
from core.language.examples import read_examples
from core.runtime.models import Models
from core.runtime.settings import Settings
from core.runtime.slot import Slot
from features.shared.context import Machine
from server import jobs
from server.workspace_names import PERSONAL
from server.workspaces import Workspaces
from tests.assistant.conftest import Talk
from tests.support.fakes import FakeEmbedder
from tests.support.serving import Client, free_port

PAY = "".join(f"2026-{month:02}-25,ACME PAYROLL,3000.00\n" for month in range(6, 13))
RENT = "".join(f"2026-{month:02}-01,ELM COURT APTS RENT,-1000.00\n" for month in range(6, 13))
BANK = f"""Date,Description,Amount
{PAY}{RENT}2026-10-03,KROGER #12,-40.00
2026-11-07,KROGER #12,-50.00
2026-11-10,STARBUCKS STORE 7,-5.00
2026-12-05,KROGER #12,-90.00
2026-12-05,STARBUCKS STORE 7,-7.00
2026-12-08,COSTCO WHSE #4,-110.00
2026-12-09,TARGET T-0123,-30.00
2026-12-10,GOOD FEELINGS GIFTS,-22.00
2026-12-11,7-ELEVEN 1030,-4.00
2026-12-31,STARBUCKS STORE 7,-6.00
"""
SQUATS = [{"exercise": "Squat", "reps": 5, "weight_kg": kg} for kg in (60, 80)]
WORKOUTS = [
    {"type": "run", "date": "2026-11-10", "minutes": 30, "distance_km": 5},
    {"type": "run", "date": "2026-12-05", "minutes": 66, "distance_km": 12, "note": "with Priya"},
    {"type": "run", "date": "2026-12-26", "minutes": 26, "distance_km": 5.1},
    {"type": "run", "date": "2026-12-30", "minutes": 42, "distance_km": 7},
    {"type": "strength", "date": "2026-12-28", "minutes": 45, "sets": SQUATS},
]
SLEEP = {"2026-11-11": 6, "2026-11-12": 7, "2026-12-06": 9, "2026-12-29": 7}
MEALS = {"2026-12-05T19:00": "lasagna", "2026-12-06T19:00": "fish pie", "2026-12-12T19:00": "lasagna"}
ENTRIES = {
    "2026-09-14T21:00": "Work was calm, and the launch went well.",
    "2026-12-20T21:00": "Stressed about work. It is a long day.",
}


@pytest.fixture(scope="module")
def life(tmp_path_factory, encoder):
    from server.launch import launch, shut_down

    folder, now = tmp_path_factory.mktemp("life"), datetime(2027, 1, 4, 9)
    settings = Settings(data_dir=folder, port=free_port(), now=now, model="none", preset="small")
    models = Models(embedding=Slot.holding("fake-embedder", FakeEmbedder()), encoder=Slot.holding("minilm", encoder))
    workspaces = Workspaces(Machine(settings, models, AREAS))
    context = workspaces.open(PERSONAL)
    memory.update_profile(context.workspace, timezone="UTC", name="Ada", onboarded=True)
    server, url = launch(workspaces)
    calls = [
        *(("/api/workouts", workout) for workout in WORKOUTS),
        *(("/api/body", {"kind": "sleep", "date": day, "value": hours}) for day, hours in SLEEP.items()),
        *(("/api/meals", {"text": text, "at": at, "kind": "dinner"}) for at, text in MEALS.items()),
        *(("/api/entries/create-and-process", {"text": text, "at": at}) for at, text in ENTRIES.items()),
        ("/api/schedule", {"kind": "event", "title": "Tyre change", "start": "2027-01-08T15:30", "minutes": 60}),
        ("/api/schedule", {"kind": "event", "title": "Optician", "start": "2027-01-08T09:00", "minutes": 30}),
        ("/api/shopping/extras", {"name": "limes"}),
    ]
    with Client(url.rstrip("/")) as client:
        client.upload("/upload/transactions", BANK)
        assert all(client.post(path, json=body).is_success for path, body in calls)
    shut_down(server)
    while jobs.run_next(context):
        pass
    yield context
    workspaces.close()


def last_card(context, messages):
    """The messages, divided by " > ", go to one chat."""
    say = Talk(context)
    return [say(message)["card"] for message in messages.split(" > ")][-1]


@pytest.mark.parametrize(
    ("messages", "wanted"),
    [
        ("I ran over 10k how many times", "1 run of over 10 km"),
        ("my last run was when", "Your last run"),
        ("how much time did I spend on foot in December", "2 h 14 min"),
        ("how much time in the saddle in December", "no rides"),
        ("Kroger felt steep last time, what did it come to", "Your last payment at Kroger: $90.00"),
        ("anything on Friday? the boss wants a word", "2 plans"),
        ("when did I last go to Kroger > and it came to?", "Your last payment at Kroger: $90.00"),
        ("what did I spend from Christmas Day through New Years Eve", "$6.00"),
        ("biggest Kroger order in 2026 > when was that", "Dec 5, 2026"),
        ("is the rent paid", "only from Jun 1, 2026 to Dec 31, 2026"),
        ("last time I ran over 10k, what was dinner that day", "lasagna"),
        ("any idea how many of my runs have gone past 6k", "You logged 2 runs of over 6 km"),
        ("when did I last go to Kroger > and i spent", "Your last payment at Kroger: $90.00"),
        ("how much did I spend the day I ran 12.0k", "$97.00"),
        ("average sleep on sunday mornings", "9 hours"),
        ("by how much did my Kroger spending rise from November to December", "$40.00 more"),
        ("how many of my November purchases were over 10 dollars, bills included", "2 payments"),
        ("December spending including rent", "$1,269.00"),
        ("leaving rent out of it what did December cost me", "$269.00"),
        ("how often have I run further than 6k, all time", "You logged 2 runs"),
        ("average length of a December run in km", "average distance"),
        ("average sleep on wednesday and thursday mornings", "6.5 hours"),
        ("rent is how much now", "$1,000.00"),
        ("how many Saturdays did I run on in December", "2 days"),
        ("decembers average sleep", "8 hours"),
        ("how far were my two longest runs each", "12 km in 66 min (5:30 per km) on Dec 5, 2026; 7 km"),
        ("when did I last go to Costco > and what did it set me back", "$110.00"),
        ("rent per month in 2026 except December", "$1,000.00 a month"),
        ("what time's the tyre change", "3:30 pm"),
        ("how far have I run since the launch", "29.1 km over 4 runs since the day of your entry with “launch”"),
        ("How many times did I run with Priya?", "1 run with “priya”"),
        ("the form wants the total rent I paid in November, can you add that up", "$1,000.00"),
        ("was I stressed in December", "1 entry that read as stressed"),
        ("I think I went to Starbucks loads in December, how many times was it", "2 payments"),
        ("November was mad at work, how did I sleep", "6.5 hours"),
        ("I went to Kroger on Saturday, how much have I spent there", "$180.00"),
        ("December was dear! what were my top 2 payments", "2 biggest payments in December 2026"),
        ("number of Starbucks visits where I spent over 5 dollars", "You made 2 payments"),
        ("on days I ran more than 10k what did I spend", "$97.00"),
        ("what's the difference between my October and November spending", "$15.00 less"),
        ("Starbucks in December but only before Christmas", "You spent $7.00"),
        ("Starbucks for 2026 without December since thats all gifts", "$5.00"),
        ("how much did I spend after sleeping under 7 hours", "of under 7 hours"),
        ("workouts in December excluding yoga, how many?", "4 workouts"),
        ("in December how many days did I both work out and buy Starbucks", "There was 1 day"),
        ("could you work out my Kroger total for November", "$50.00"),
        ("quarterly spending in 2026", "Q3 2026 ($3,000.00)"),
        ("longest and shortest run", "12 km in 66 min (5:30 per km) on Dec 5, 2026. Your shortest run: 5 km"),
        ("how many different dinners did I have", "2 different dishes"),
        ("average daily spend in November without rent", "$1.83 a day"),
        ("what do I spend on coffee in one month normally", "a month on average on coffee"),
        ("spending in early December", "from Dec 1, 2026 to Dec 10, 2026"),
        ("the most I ran in a week", "the week of Nov 30, 2026 (12 km)"),
        ("how many times did I eat out in December", "no payments on restaurants or takeaway"),
        ("what came in since the 20th", "You received $3,000.00"),
        ("spend since payday", "$6.00"),
        ("how many kg did I lift in total last session", "700 kg"),
        ("how many runs did I do and how far", "29.1 km over 4 runs"),
        ("lasagna or fish pie, which did I have more", "2 meals with “lasagna”, against 1 meal"),
        ("how long is the tyre change", "60 min"),
        ("anything after 2 on Friday", "1 plan between 14:00 and 24:00"),
        ("my longest run > what did I spend that day", "$97.00"),
        ("my last run > and the one before", "Dec 26, 2026"),
        ("how far did I run in November > in miles", "3.11 mi"),
        ("Starbucks in November > and the year", "$18.00"),
        ("when did I last go to Kroger > how much have I spent there", "$180.00"),
        ("runs this month vs last month", "By the same point in December 2026 it was 0 runs"),
        ("How much at Starbucks, Costco and Target in December?", "$153.00"),
        ("What was my median grocery bill?", "$50.00"),
        ("Sleep in November vs December", "1.5 hours less"),
        ("km between Christmas and New Year", "12.1 km"),
        ("How much at Kroger in October and December?", "$130.00 together"),
        ("What did I spend in the 5 days from December 5?", "$237.00"),
        ("How much did I spend at 7-Eleven?", "$4.00"),
        ("How much do I earn a year?", "$36,000.00 a year"),
        ("When is my next payday?", "Jan 25, 2027"),
        ("How have I been feeling lately?", "stressed"),
        ("What's my fastest 5k?", "Dec 26, 2026"),
        ("What's the most I've squatted?", "80 kg"),
        ("How many rest days last week?", "5 days"),
        ("What's the date today?", "Monday, Jan 4, 2027"),
        ("What can you do?", "I answer questions"),
        ("What's my name?", "Ada"),
        ("What did I write about work in September?", "the launch went well"),
        ("What did I spend in November, leaving out the rent?", "$55.00"),
        ("Starbucks on Saturdays in 2026", "$7.00"),
        ("How many Kroger purchases between $45 and $100?", "2 payments"),
        ("What share of my November spending was rent?", "94.8%"),
        ("What were my top two supermarkets?", "Kroger ($180.00) and Costco ($110.00)"),
        ("How much did I spend on days I ran in December?", "$97.00"),
        ("How long did I sleep the night after my longest run?", "9 hours"),
        ("What did I eat the day after my longest run?", "fish pie"),
        ("How many Kroger shops did I do in 2026?", "3 payments"),
        ("What do I eat most often?", "lasagna (2 meals)"),
        ("How long has it been since I ran?", "5 days ago"),
        ("When is my tyre change?", "Jan 8, 2027 at 3:30 pm"),
        ("Show me Friday's agenda", "Tyre change"),
        ("Are lemons on my shopping list?", "No. “lemons” is not"),
        ("Kroger in December > and the month before?", "$50.00"),
        ("Kroger in December > what about Costco > how many times?", "1 payment at Costco in December"),
        ("How far did I run in December? > only weekends", "17.1 km"),
        ("What's my longest run? > what did I eat that day?", "lasagna"),
        ("Kroger in December > How much did I spend at Starbucks?", "$18.00"),
        ("Runs in December, how many?", "3 runs in December"),
        ("How many swims in December? > same with runs", "3 runs in December"),
        ("How many swims in December? > can I have the same for my runs", "3 runs in December"),
        ("Kroger in December > same for runs", "3 runs in December"),
        ("What did I spend on days I was lifting weights?", "your strength session"),
        ("Which appointment comes next after the optician?", "Tyre change"),
        ("What have I got before my tyre change?", "Optician"),
        ("How many supermarket shops over $45?", "3 payments"),
        ("How many different supermarket shops did I pay in 2026?", "different merchants"),
        ("Did I pay for anything at Ikea last month?", "“ikea”"),
        ("What am I meant to be buying at the shop?", "limes"),
        ("Have we got any risotto recipes?", "isotto"),
        ("How much at Zorbl in November? > How far did I run?", "29.1 km"),
        ("How much at Costco in December and how far did I run in November?", "5 km"),
    ],
)
def test_the_answer(life, messages, wanted):
    card = last_card(life, messages)
    assert wanted in card["headline"]
    assert not [action for part in [card, *card["parts"]] for action in part["actions"] if action["label"] == "Undo"]


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("What was my average cadence on runs?", "cadence"),
        ("What did I have before the optician?", "before"),
        ("How much did I tip at Starbucks?", "tip"),
        ("How much did I spend at 76?", "76"),
        ("How much did my husband spend at Kroger?", "husband"),
    ],
)
def test_a_word_that_is_left_over_is_named_and_no_figure_is_given(life, message, word):
    card = last_card(life, message)
    assert (card["kind"], f"“{word}”" in card["headline"], "query" in card["data"]) == ("unknown", True, False)


@pytest.mark.parametrize(
    ("message", "wanted", "aside"),
    [
        ("read me the shopping list im parking", "limes", "im parking"),
        ("my physio asked my longest run", "12 km", "my physio asked"),
        ("how long was that monster run on Dec 5", "66 min", "monster"),
        ("craving lasagna, when did I last have it", "Dec 12, 2026", "craving lasagna"),
        ("Kroger total for November, for my budget sheet", "$50.00", "for my budget sheet"),
    ],
)
def test_talk_around_a_question_is_set_aside_and_shown(life, message, wanted, aside):
    card = last_card(life, message)
    assert wanted in card["headline"]
    assert card["data"]["set_aside"] == [aside]


@pytest.mark.parametrize(
    "message",
    [
        "how much did I spend at Kroger for the hamster",
        "how far did I run in December, only with the buggy",
        "how much did I spend in December, my partner covered some",
        "how much did I spend at Monster",
        "Kroger got me on the day of the storm didnt it, how much",
        "can you help me move to a cheaper phone plan",
        "what sort of coffee do i need for my machine",
        "how far were my muddy runs",
        "how many trail runs did I do",
        "how far did I run on the road",
        "how much did I spend since the eclipse",
        "how much did I spend since that work thing",
    ],
)
def test_a_condition_that_no_record_tells_is_never_set_aside(life, message):
    card = last_card(life, message)
    assert "query" not in card["data"], card["headline"]


@pytest.mark.parametrize("shop", ["5-Ten", "1-800 Flowers", "9-10", "eight eleven in December"])
def test_the_numbers_of_an_unknown_shop_are_no_amount_and_no_time(life, shop):
    card = last_card(life, f"How much did I spend at {shop}?")
    assert (card["kind"] in ("unknown", "clarify"), "query" in card["data"]) == (True, False)


@pytest.mark.parametrize(
    ("messages", "action", "about"),
    [
        ("What's planned for dinner this week?", "read", "recipes"),
        ("What's on sale?", "read", "shopping"),
        ("What can I use instead of creme fraiche?", "read", "recipes"),
        ("Is running good for my knees?", "talk", "none"),
        ("Tell me about Rome > What should I eat there?", "talk", "none"),
        ("Tell me about Rome > No, I'd rather go by train", "talk", "none"),
        ("Tell me about Rome > What did you just say?", "talk", "none"),
        ("I usually run 5k on Sundays", "talk", "none"),
        ("noor swam 2k yesterday and ate a burger", "talk", "none"),
        ("nearly spent 80 dollars on boots", "talk", "none"),
    ],
)
def test_what_a_message_is_about(life, messages, action, about):
    assert last_card(life, messages)["data"]["understood"] == {"action": action, "about": about}


def test_a_card_names_the_records_that_it_quotes(life):
    assert last_card(life, "What did I write in September?")["sources"] == ["entry:1"]


def test_last_summer_follows_the_hemisphere(context, say):
    memory.update_profile(context.workspace, timezone="Australia/Sydney")
    period = say("How far did I run last summer?")["card"]["data"]["query"]["period"]
    assert period["start"].startswith("2025-12-01")


def test_a_command_is_never_quoted_back_as_a_fact(client, say):
    undo = say("Put saffron on the shopping list")["card"]["actions"][0]
    assert client.post(undo["href"]).is_success
    client.settle()
    assert client.get("/api/search", params={"q": "saffron"}).json()["results"] == []


def test_the_query_is_a_tool_that_checks_its_names(bank, client):
    def ask(**query):
        return client.post("/api/reading-tools/query", json={"dataset": "transactions"} | query)

    assert "$7.10" in ask(aggregate="median").json()["card"]["headline"]
    faults = [{"dataset": "dreams"}, {"measure": "pace"}, {"by": "colour"}, {"limit": 0}, {"weekdays": [7]}]
    assert all(400 <= ask(**fault).status_code < 500 for fault in faults)


def test_without_the_encoder_chat_does_nothing_and_says_so(say, models):
    models.encoder = Slot()
    assert "nothing was done" in say.headline("Ran 5k")


def test_every_label_that_reads_has_an_intent_and_enough_examples():
    labels = [label for _, label in read_examples(file for area in AREAS.listed for file in area.examples)]
    reading = {label for label in labels if label.startswith("read")}
    assert reading == {label for label in AREAS.intents if label.startswith("read")}
    assert [label for label in reading if labels.count(label) < 40] == []
