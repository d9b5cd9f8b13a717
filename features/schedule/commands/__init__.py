"""What chat can do to the schedule: add, move, cancel and tick events, reminders and to-dos."""

import re
from dataclasses import replace
from datetime import datetime

from core.cards import Action, Answer
from core.errors import BLANK, Unclear
from core.language import edits, stance, timephrases
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.spans import blanked, left_over
from core.language.timephrases.marks import PIECES
from features.notes import public as notes
from features.schedule.commands import moving, removing, ticking
from features.schedule.commands.finding import is_named, is_news, plans_of, same_plan
from features.schedule.logic import lines
from features.schedule.logic.plans import DAY, Plan
from features.schedule.logic.timing import read_timing
from features.schedule.logic.words import WORDS
from features.schedule.services import questions
from features.shared.commands import Command, Instruction, ask, confirm, continued
from features.shared.context import Context

LONGEST_LINE, LONGEST_TOLD_TITLE = 500, 8
_IS_LIKE = re.compile(r"(?:['’]s|\s+(?:is|was|will|looks|feels))\b(?! (?:my|the|our)\b)", re.IGNORECASE)
_ON_SET_DAYS = re.compile(
    r"\b(?:every|each) (?:other )?\w+[^k]day\b|\d\w\w (?:of )?(?:every|each) month", re.IGNORECASE
)
_SAYS_WHEN = re.compile(r"\b(?:is|are) (?:on|at)\b", re.IGNORECASE)
_A_DATE = re.compile(rf"(?=.*{PIECES['MONTH']}).*\b\d\d?(?!\d)", re.IGNORECASE)
_REBOOKS = re.compile(
    r"^cancel (.+?),? and (?:rebook|reschedule|book)(?: it)?(?: again)? (?:for|to|on) ", re.IGNORECASE
)
_A_STATE = re.compile(
    r"^(?:maybe|possibly|perhaps|is|are|was|be|been|feel\w*|so|too|very|really|not)\b"
    r"|\b(?:i|it|you|(?:is|are)(?! \w+ing\b| due\b)|am|opens|closes|shuts)\b",
    re.IGNORECASE,
)


def run(context: Context, instruction: Instruction) -> Answer | None:
    if len(instruction.text) > LONGEST_LINE:
        return None
    if _REBOOKS.match(instruction.text):
        instruction = replace(instruction, text=_REBOOKS.sub(r"move \1 to ", instruction.text), verb="change")
    tells_news = instruction.verb == "add" and is_news(context, instruction.text)
    is_remark = instruction.verb == "add" and not tells_news and not stance.request(instruction.text)
    if is_remark and notes.memory_changed_by(context, instruction.text):
        return None  # "oops, Jo's birthday is 5 May" puts a note right
    if tells_news or (instruction.verb == "add" and re.search(r"(?i)\binstead\W*$", instruction.text)):
        instruction = replace(instruction, verb="change")
    acts = {"add": _add, "change": moving.change, "remove": removing.remove, "finish": ticking.finish}
    answer = acts[instruction.verb](context, instruction)
    if not answer and tells_news:
        return ask("I could not tell what has changed. Say it as in “move the vet to Friday at 3pm”.")
    if not answer and instruction.verb != "add" and is_named(instruction.text):
        return ask("I found nothing like that in your schedule, so nothing was changed.", actions=[questions.OPEN])
    return answer


def recognises(context: Context, text: str) -> bool:
    """A few words with a clock time or "every Monday", as people fill a calendar, or news of a plan's new time."""
    if re.match(r"(?i)\W*(?:to-? ?do|task|reminder|event) ?:", text):
        return True
    if is_news(context, text):
        return True
    phrases = timephrases.find_all(text, context.now, "future")
    is_timed = any(phrase.has_time for phrase in phrases)
    has_a_date = any(_A_DATE.search(text[phrase.where]) for phrase in phrases)
    is_an_occasion = has_a_date and WORDS.has(text, "titles.yearly", "titles.long")
    is_dated = is_timed or is_an_occasion or _ON_SET_DAYS.search(text) or WORDS.has(text, "titles.all_day")
    if not is_dated or text.lower().startswith("the "):
        return False
    if edits.verb_of(text) not in (None, "add") or _is_no_plan(text, context.now):
        return False
    try:
        title = lines.read_plans(text, context.now, context.profile.timezone)[0].title
    except Unclear as unclear:
        return bool(unclear.replies)
    is_of_the_schedule = WORDS.has(title, "titles.asking", "moves.moving") or ENGLISH.has(
        title, "edits.gone", "edits.moved"
    )
    return len(title.split()) <= 4 and not _A_STATE.search(title) and not is_of_the_schedule


def _is_no_plan(text: str, now: datetime) -> bool:
    when = timephrases.find(text, now, "future")
    if when and when.where.start == 0 and _IS_LIKE.match(text, when.where.stop):  # "Friday will be busy"
        return True
    is_past = timephrases.PAST.search(
        re.sub(r"(?i)\b(?:got|booked|scheduled|planned|(?:being|getting|be) \w+ed)\b|['’]ve\b", "", text).lower()
    )
    tests = (stance.wish, stance.long_past, stance.question)
    is_denied = any(one.kind != "except" or text[one.cue].lower() == "unless" for one in find_negations(text))
    return bool(is_past or is_denied) or any(test(clause) for test in tests for clause in clauses(text))


def _add(context: Context, instruction: Instruction) -> Answer | None:
    text, now = instruction.text, context.now
    if lines.is_order(text, now):
        answer = _ahead_of_a_plan(context, instruction) or questions.add_text(context, text)
        is_a_todo = WORDS.has(text, "places.todo")
        return continued(answer, f"add {BLANK} to my to-do list") if is_a_todo else answer
    if _is_no_plan(text, now):
        return None
    try:
        plans = lines.read_plans(text, now, context.profile.timezone)
    except Unclear:
        timephrases.check(text, now, "future")
        if timephrases.find(text, now, "future") and not _A_STATE.search(text):
            raise
        return None
    first = plans[0]
    if not first.start or first.start + DAY * first.all_day < now.replace(second=0, microsecond=0):
        return None
    if not left_over(first.title, WORDS.find(first.title, "titles.asking")):
        return None
    if _SAYS_WHEN.search(text) and len(plans) == 1 and (same := same_plan(context, first.title)):
        when = f"{first.start:%B %d}" if first.all_day else f"{first.start:%B %d at %I:%M%p}"
        choices = [
            Action("Move it", message=f"move the next {same.record.plan.title} to {when}"),
            Action("Add another", message=f"add {text} to my calendar"),
        ]
        return ask(f"You have {same.label}. Should I move it, or add another?", actions=choices)
    is_outside = ENGLISH.pattern("plans.outside").match(first.title)
    is_a_remark = is_outside or _has_a_feeling(first.title) or len(first.title.split()) > LONGEST_TOLD_TITLE
    if is_a_remark or (first.all_day and not first.repeat and first.start <= now):
        confirm(instruction, f"Should I add this to your schedule? {questions.describe(first)}.", "Yes, add it")
    return questions.add_plans(context, plans)


def _has_a_feeling(title: str) -> bool:
    """As in "exam, so nervous" and "work ugh"."""
    return ENGLISH.has(title, "filler.feelings") or any(_A_STATE.search(part) for part in title.split(", "))


def _ahead_of_a_plan(context: Context, instruction: Instruction) -> Answer | None:
    """As in "remind me an hour before the vet"."""
    timing = read_timing(instruction.text, context.now)
    if not timing.notice or any(phrase.has_time for phrase in timing.phrases):
        return None
    one = plans_of(context, "").pick(instruction, blanked(instruction.text, timing.used))
    if not (one and one.at):
        return None
    start = datetime.combine(one.at.date(), lines.MORNING) if one.record.plan.all_day else one.at
    reminder = Plan("reminder", one.record.plan.title, start - timing.notice, context.profile.timezone)
    return questions.add_plans(context, [reminder])


COMMANDS = [Command("schedule", run, holds="plan", recognises=recognises, offers=ticking.offer)]
