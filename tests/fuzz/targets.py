# ruff: noqa: E501  (a seed is easier to read with its lines whole)
"""Each parser, called as the product calls it, with a few small inputs to start from."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from assistant.routing.scoring import LONGEST
from core.language import timephrases
from core.language.shorthand import spelled_out
from core.limits import Limits
from features.health.logic import injury_rules as training_limits
from features.health.logic import lines as workout_lines
from features.health.logic.readers import read as workout_files
from features.health.logic.readers.found import ReadOptions
from features.health.logic.units import Units
from features.journal.logic.entry import read_entry
from features.journal.logic.readers.photos import read_photo
from features.journal.logic.readers.read import read_upload
from features.kitchen.logic import ingredient_lines, meals
from features.kitchen.logic.flyers.read import read_text
from features.kitchen.logic.readers import read as recipe_files
from features.money.logic.readers import read as statements
from features.money.logic.readers.statement import Known
from features.schedule.logic.lines import read_plans
from features.schedule.logic.readers.read import read_file as read_ics
from features.timeline.logic.trips.descriptors import read_descriptor, shape_of
from features.timeline.logic.trips.posting import purchase_day
from tests.fuzz import questions
from tests.support.pictures import photo

NOW, ZONE, LIMITS = datetime(2025, 5, 20, 9), "Europe/Berlin", Limits()
FILE_BYTES = 60_000


class Target(NamedTuple):
    read: Callable[[Path], object]
    seeds: Sequence[str | bytes]
    longest: int = FILE_BYTES

    @property
    def inputs(self) -> list[bytes]:
        return [seed.encode() if isinstance(seed, str) else seed for seed in self.seeds]


def typed(read, *seeds, longest=LIMITS.message_chars):
    return Target(lambda path: read(path.read_bytes().decode(errors="ignore")), list(seeds), longest)


def read_for_trips(text):
    """A bank's wording, and after a line break its column for the place."""
    description, _, place = text.partition("\n")
    return read_descriptor(shape_of(description), place).where, purchase_day(description, NOW.toordinal())


BANK = [
    'Account: 1 EUR\nDate,Description,Amount,Fee,Balance,Status\n14/03/2025,"SQ *CAFE 12, NY",-12.50,0,87.50,\n25/03/2025,ACME PAYROLL,"2,100.00",0,2187.50,Pending\n',
    "Buchungstag;Empfänger;Umsatz;\n14.03.25;REWE;12,50 €;S\n25. März 2025;Werk AG;2.100,00;H\n",
    "03/14/2025,CORNER CAFE,12.50,,87.50\n03/25/2025,ACME,,2100.00,2187.50\n",
    "OFXHEADER:100\n<OFX><CURDEF>USD<ACCTID>1<STMTTRN><TRNTYPE>POS<DTPOSTED>20250314<TRNAMT>-12.50<NAME>A &amp; B</STMTTRN></OFX>",
    "!Type:Bank\nD3/14'25\nT-12.50\nPCafe\nL[Savings]\n^\n",
    '<Document><BkToCstmrStmt><Acct><Id><IBAN>DE1</IBAN></Id></Acct><Ntry><Amt Ccy="EUR">12.50</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><Dt>2025-03-14</Dt></BookgDt></Ntry></BkToCstmrStmt></Document>',
    '<table><tr><th>Date<th>Text<th>Amount<tr><td>2025-03-14<td colspan="1">Cafe<td>-12.50</table>',
    ":20:1\n:25:DE1\n:28C:1\n:60F:C250313EUR100,00\n:61:2503140314D12,50NMSCNONREF\n:86:Cafe\n:62F:C250314EUR87,50\n",
]
WORKOUTS = [
    "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,RPE\n2025-03-14 18:00:00,Legs,1h 5m,Squat,1,100,5,0,0,,8\n",
    'title,start_time,end_time,exercise_title,set_type,weight_lbs,reps\nA,"14 Mar 2025, 18:00","14 Mar 2025, 19:00",Row,warmup,95,8\n',
    'Activity ID,Activity Date,Activity Name,Activity Type,Elapsed Time,Distance\n1,"Mar 14, 2025, 7:00:00 AM",A,Run,1600,5.01\n',
    'Activity Type,Date,Favorite,Title,Distance,Calories,Time\nPool Swim,2025-03-14 07:00:00,false,A,"1,500",300,00:35:12\n',
    '<HealthData><Workout workoutActivityType="HKWorkoutActivityTypeRunning" duration="30" totalDistance="3" totalDistanceUnit="mi" startDate="2025-03-14 07:00:00 -0500"/></HealthData>',
    '<gpx><trk><trkseg><trkpt lat="1" lon="1"><time>2025-03-14T07:00:00Z</time></trkpt><trkpt lat="1.01" lon="1"><time>2025-03-14T07:06:00Z</time></trkpt></trkseg></trk></gpx>',
    '<TrainingCenterDatabase><Activity Sport="Running"><Id>2025-03-14T07:00:00Z</Id><Lap><TotalTimeSeconds>600</TotalTimeSeconds><DistanceMeters>2000</DistanceMeters></Lap></Activity></TrainingCenterDatabase>',
]
JOURNALS = [
    '{"entries": [{"creationDate": "2025-03-14T23:30:00Z", "timeZone": "Asia/Tokyo", "text": "Hi\\\\. #a", "tags": ["b"]}]}',
    '{"date_journal": 1741942800000, "type": "html", "text": "<p>Hi <a href=x>there</a></p>", "sentiment": 1}',
    '{"createdTimestampUsec": 1741942800000000, "title": "List", "listContent": [{"text": "milk", "isChecked": true}]}',
    "full_date,date,time,mood,activities,note\n2025-03-14,March 14,8:05 PM,good,a | b,Fine<br>day\n",
    "---\ndate: 2025-03-14 09:00\nlifeos: 1\ntitle: A\ntags: [a, b]\n---\n# Day\n- [ ] call Ana\n",
    "[2025-03-14 09:00] One @work. *\nbody\n\n[15.03.2025 21:00] Two\n",
    '<html><div class="pageHeader">Friday, 14 March 2025</div><div class="gridItem assetType_photo"><img src="a.heic"></div><div class="title">A</div><p>Hi</p></html>',
]
CALENDAR = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Choir\nDTSTART;TZID=Europe/Paris:20250314T100000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;INTERVAL=2;UNTIL=20250601T000000Z\nEXDATE:20250328T090000Z\nEND:VEVENT\nBEGIN:VTODO\nDUE;VALUE=DATE:20250401\nEND:VTODO\nEND:VCALENDAR\n"
RECIPE = '{"@type": "Recipe", "name": "Soup", "recipeYield": "2", "totalTime": "PT30M", "recipeIngredient": ["1 1/2 cups rice"], "recipeInstructions": [{"@type": "HowToStep", "text": "Boil."}]}'
TIMES = ["next friday from 3 to 4:30pm", "in 2 weeks and 3 days", "between 14 March 2024 and 2025-04-01", "the last 3 months", "Q2 2024, week 12", "10 years ago at noon on the 31st"]  # fmt: skip

TARGETS = {
    "bank": Target(lambda path: statements.read_file(path, Known(NOW.date(), "USD"), LIMITS), BANK),
    "workouts": Target(lambda path: workout_files.read_file(path, ReadOptions(ZoneInfo(ZONE), NOW.date(), LIMITS)), WORKOUTS),
    "journal": Target(lambda path: read_upload(path, "a.txt", ZoneInfo(ZONE), "", LIMITS, lambda *_: None), JOURNALS),
    "calendar": Target(lambda path: read_ics(path, ZONE, LIMITS), [CALENDAR]),
    "recipe": Target(lambda path: recipe_files.read(path, LIMITS), [RECIPE, f'<script type="application/ld+json">{RECIPE}</script>']),
    "flyer": typed(lambda text: read_text(text, NOW.date(), [], LIMITS), "Corner Market\nValid May 19 - 25, 2025\nThighs $2.99/lb\nPeppers 2 for $3\nMilk 1 gal\n97¢\nSave $1, buy 1 get 1 free", longest=FILE_BYTES // 3),
    "time": typed(lambda text: timephrases.find_all(text, NOW), *TIMES),
    "plan": typed(lambda text: read_plans(text, NOW, ZONE), "remind me to call Ana tomorrow at 5pm for 30 minutes", "gym every 2 weeks on monday at 7am until June 3", *TIMES[:2]),
    "workout-line": typed(lambda text: workout_lines.read_line(text, NOW, Units()), "ran 5.2k in 28:30 yesterday, knee sore", "bench 3x8 at 60kg and squat 5,5,3 @ 100 lb rpe 8"),
    "training-limit": typed(training_limits.read_limit, "no overhead pressing for 2 weeks", "my knee needs 2 rest days between runs, no more than 5 km"),
    "meal-line": typed(lambda text: meals.read_line(text, NOW), "had 2 eggs and toast for breakfast at 7:30, then pasta last night"),
    "ingredient": typed(lambda text: ingredient_lines.read_line(text).scaled(1.5, imperial=True), "1 1/2 cups rice", "2-3 x 400 g tins of tomatoes (14 oz)", "½ tsp salt", longest=400),
    "entry": typed(lambda text: read_entry(NOW, text), "Um, I was not happy. TODO: call Ana at 5! Idea: a **shed** #home https://example.org/a\n- [ ] what now?", longest=FILE_BYTES),
    "descriptor": typed(read_for_trips, "PURCHASE AUTHORIZED ON 05/14 RED ROCK DINER MOAB UT S384074 CARD 4821", "4821 13MAY25 C , PASTELARIA LUZ , LISBOA PT , EUR 4.20 @ 1.17", "REWE SAGT DANKE//Muenchen/DE 2025-05-13T12:30", "CAFE ALBA 800-555-0100\nLisboa, PRT"),
    "shorthand": typed(spelled_out, "dentist 2moro at 3 no wait 4", "pls remind me 2 call mum b4 fri w/ the keys", "um ran five k i mean six k this am"),
    "photo": Target(lambda path: read_photo(path, LIMITS), [photo(kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF")]),
    "question": typed(questions.answers, *questions.SEEDS, longest=LONGEST),
}  # fmt: skip
