"""A made-up week of plans, and the events of the past year, for the sample workspace."""

from datetime import datetime, time, timedelta

from features.schedule.logic.plans import Plan
from features.schedule.services.calendar import days_from_today, save
from features.schedule.subjects import ScheduleSubject
from features.shared.context import Context
from features.shared.sample import occasions


def fill(context: Context) -> None:
    zone, today = context.profile.timezone, days_from_today(context, 1).start
    with context.workspace.write(ScheduleSubject.SCHEDULE):
        for plan in (
            Plan("event", "Team check-in", today + timedelta(days=-14, hours=10), zone, 30, repeat="FREQ=WEEKLY"),
            Plan("event", "Pottery class", today + timedelta(days=-1, hours=15), zone, 120),
            Plan("event", "Dentist", today + timedelta(days=2, hours=14, minutes=30), zone, 45),
            Plan("event", "Dinner with friends", today + timedelta(days=4, hours=19), zone, 120),
            Plan("reminder", "Take the bins out", today + timedelta(days=1, hours=20), zone, repeat="FREQ=WEEKLY"),
            Plan("todo", "Renew the passport", today + timedelta(days=9), zone, all_day=True),
        ):
            save(context, plan)
        for day, occasion in occasions(context.today):
            if event := occasion.event:
                start, all_day = datetime.combine(day, time(event.hour or 0)), event.hour is None
                save(context, Plan("event", event.title, start, zone, event.minutes, all_day, place=event.place))
