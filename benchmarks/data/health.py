"""Made-up training histories, as the apps export them."""

import random
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.harness import NOW, Server

SETS, SETS_A_WORKOUT, YEARS = 50_000, 20, 10
ROUTINES = {
    "Push": ["Bench Press (Barbell)", "Overhead Press (Barbell)", "Incline Bench Press (Dumbbell)", "Triceps Dip"],
    "Pull": ["Deadlift (Barbell)", "Lat Pulldown (Cable)", "Seated Row (Cable)", "Bicep Curl (Dumbbell)"],
    "Legs": ["Squat (Barbell)", "Leg Press", "Lying Leg Curl (Machine)", "Standing Calf Raise (Machine)"],
}
NOTES = ["", "", "", "", "", "", "Felt strong", "Gym was busy", "Slept badly, no energy", "Left knee a bit sore"]
HEART_RATE = (
    ' <Record type="HKQuantityTypeIdentifierHeartRate" sourceName="Watch" sourceVersion="10.1" unit="count/min"'
    ' creationDate="{0} +0000" startDate="{0} +0000" endDate="{0} +0000" value="72">\n'
    '  <MetadataEntry key="HKMetadataKeyHeartRateMotionContext" value="1"/>\n </Record>\n'
)
RUN = (
    ' <Workout workoutActivityType="HKWorkoutActivityTypeRunning" duration="{1:.2f}" durationUnit="min"'
    ' sourceName="Watch" startDate="{0} +0000">\n'
    '  <WorkoutStatistics type="HKQuantityTypeIdentifierDistanceWalkingRunning" sum="{2:.3f}" unit="km"/>\n'
    " </Workout>\n"
)


def _starts(count: int, hour: int, years: float) -> list[datetime]:
    today = datetime.fromisoformat(NOW).replace(hour=hour)
    return [today - timedelta(days=1 + int(n * years * 365 / count)) for n in reversed(range(count))]


def write_strong(path: Path, sets: int = SETS) -> None:
    chance, count = random.Random(1), max(1, sets // SETS_A_WORKOUT)
    lines = ["Date;Workout Name;Duration (sec);Exercise Name;Set Order;Weight (kg);Reps;RPE;Seconds;Workout Notes"]
    for n, start in enumerate(_starts(count, 18, YEARS * sets / SETS)):
        title, note = list(ROUTINES)[n % 3], chance.choice(NOTES)
        for exercise in ROUTINES[title]:
            kg = 30 + 2.5 * (n // 100 + chance.randint(0, 6))
            lines += [
                f'{start};{title};3600;"{exercise}";{i + 1};{kg};{chance.randint(5, 10)};;;"{note}"' for i in range(5)
            ]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def write_apple(path: Path, size: int, runs: int = 1500) -> None:
    """Nearly all of it is heart rates, as in a real export."""
    chance = random.Random(2)
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_US">\n')
        for start in _starts(runs, 7, YEARS * runs / 1500):
            record, km = HEART_RATE.format(start), chance.uniform(4, 14)
            file.write(record * (size // runs // len(record)) + RUN.format(start, km * chance.uniform(5, 6.5), km))
        file.write("</HealthData>\n")


def fill(server: Server, scale: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_strong(lifting := Path(folder, "strong.csv"), int(SETS * scale))
        write_apple(running := Path(folder, "export.xml"), 0, max(1, int(1500 * scale)))
        for file in (lifting, running):
            server.upload("/upload/workouts", file)
