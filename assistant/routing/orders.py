"""Recognises outright orders to store or remove something, such as "remember that ..." or "remind me to ..."."""

import re

from assistant.routing.route import Route
from assistant.routing.words import respelled


def _pattern(lines: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n\s*", "", lines), re.I | re.DOTALL)


POLITE = _pattern(r"""
    ^(?:(?:hey|hi|ok|okay|oh|so|and|also|then|now|just|please|pls|lifeos|btw|by the way|update(?=:)|actually|
    (?:can|could|would|will) you|i(?: want| need|['’]d like| would like) you to)\b[\s,:!]*)+
""")
DONT = r"(?:don['’]?t|do not|never)"
QUESTION_WORD = r"(?:what|when|where|who|which|how|why|if|whether)\b"
DIARY = r"(?:my |the |today['’]s )?(?:journal|diary)"
PLANNER = r"(?:my |the )?(?:calendar|schedule|agenda|reminders|tasks|to[- ]?dos?(?: list)?|task list)"
NOTES = r"(?:my |the |your |that |a )?(?:notes?|memory|memories|fact)"
ERASE = r"(?:delete|remove|erase|drop|clear|wipe|scrap|scratch|scrub|purge|ditch|discard|disregard|get rid of)"
GAP = r"[\s:,–—-]{1,6}"
PAUSE = r"[,.;–—-]{1,3} "
THAT = rf"(?:that\b{GAP})?"

# Tried in order. A pattern's group is the text that the tool gets; with none, it gets the whole order.
WORDINGS = {
    "add_entry": [
        rf"(?:add|write|put|save|log|note|record)(?: this| down)? (?:to|in|into) {DIARY}{GAP}{THAT}(.+)",
        r"(?:(?:new|add|write|make|create) (?:an? )?)?(?:(?:journal|diary) )?entry(?: saying | ?[:–—-]\s*)(.+)",
        rf"(?:dear diary{GAP}|(?:journal|diary)(?: this)? ?[:–—-]\s*|journal that )(.+)",
        rf"(?:add|write|put|save) (.+) (?:to|in|into) {DIARY}[.!]*$",
    ],
    "add_to_schedule": [
        rf"(?:remind|ping|nudge|alert|notify) me (?!(?:again,? )?{QUESTION_WORD}|of (?:my|the) (?!.*\d)).+",
        rf"(?:{DONT} (?:let me )?forget|remember|make sure i remember) to .+|make sure i (?!\w+ed\b)[^?]+$",
        r"""(?:set|add|create|make|new|put)(?: up| in)?(?: me)? (?:an? )?(?:new )?
            (?:reminder|alarm|event|appointment|meeting|to[- ]?do|task)\b.+""",
        rf"(?:add|put|stick|pencil) .*\b(?:to|on|in|into|onto) {PLANNER}\b.*",
        r"(?:i need|i want|i['’]d like|give me|can i (?:get|have)) (a reminder .+)",
        rf"(?:i (?:need|have|must|want)(?: to)? )?([^?]+?){PAUSE}(?:so |please )?remind me(?: please)?[.!]*$",
        r"(?:reminder|to[- ]?do|task|event|appointment) ?:.+|reminder to .+",
        r"""(?:schedule|book|pencil in|block(?: out| off))
            [ ](?!(?:for|on|of|this|next|recommendations?|club is)\b|(?:\w+day|tomorrow)\W*$)[^?]+$""",
    ],
    "remember": [
        rf"""(?:remember|memori[sz]e|{DONT} forget|(?:keep|bear)(?: this| that)? in mind)
            (?: this| for me| for later)*{GAP}(?!{QUESTION_WORD}){THAT}(.+)""",
        rf"""(?:(?:make|take|add|save|keep) (?:a )?note(?: of)?|note(?: down| to self)?|
            (?:jot|write)(?: this| it)? down|(?:save|store)(?: this| that|(?= my))|fyi|
            for (?:the record|future reference|your information|later)|(?:just )?so you know|you should know)
            {GAP}(?!{QUESTION_WORD}){THAT}(.+)""",
        rf"""([^?]+?) ?{PAUSE}(?:please )?(?:remember|{DONT} forget|note|save) (?:that|this|it)
            (?: please| for me)?[.!]*$""",
    ],
    "forget": [
        rf"(?:forget|(?:you can|you may) forget|stop remembering|unlearn)\b{GAP}(?:about |that (?=\w))?(.+)",
        rf"""{ERASE} (?:{NOTES}|(?:what|everything|anything) (?:i (?:told you|said)|you (?:know|remember)))
            [ ](?:about|on|of|that|regarding|with|saying) (.+)""",
        rf"""(?:(?:i|you) )?(?:{DONT}|no|no longer) (?:need|want|have)(?: you)? to (?:remember|keep)
            [ ](.+?)(?: any ?(?:more|longer))?[.!]*$""",
        rf"never ?mind (?:about )?((?:my|the|what|where) .+?){PAUSE}(?:just )?forget (?:it|that)\W*$",
        rf"{ERASE} (.+?) (?:from {NOTES}|note)[.!]*$",
        r"""(?:you can )?(?:delete|erase) ((?:my|the|where|what)[ ]
            (?!.*\b(?:data|workout|run|meal|entry|chat|reminder|event|appointment|transaction)s?\b).+)""",
    ],
}
ORDERS = [(tool, _pattern(wording)) for tool, wordings in WORDINGS.items() for wording in wordings]
# The schedule reads "remind me to" and "schedule", so the other openings become one of those.
OTHER_OPENINGS = _pattern(rf"""
    ^(?:((?:{DONT} (?:let me )?forget|(?:make sure i )?remember|(?:ping|nudge|alert|notify) me|a reminder)
    [ ](?:to|about) |make sure i )|(?:pencil(?: in)?|stick|block (?:out|off)) )
""")
LEADING_TIME = _pattern(r"(?:on|at|in|every|next|this|tomorrow|tonight|today|\w+day)\b[\w :.]{0,40},? ")
REMIND_ME = _pattern(r"\b(?:please )?remind me (?:to|about|that)\b")
ASKED_TO = _pattern(r"(?:\w+\W+){0,2}(?:can|could|would|will) (?:you|i (?:get|have))\b")


def order(message: str) -> Route | None:
    text = POLITE.sub("", message.strip())
    if (late := REMIND_ME.search(text)) and LEADING_TIME.fullmatch(text[: late.start()]):
        text = f"{text[late.start() :].rstrip('.!')} {text[: late.start()].strip(' ,')}"
    first = re.match(r"\w{5,}", text)
    if first and (mended := respelled(first[0].lower())) != first[0].lower():
        text = mended + text[first.end() :]
    for tool, pattern in ORDERS:
        if not (match := pattern.match(text)):
            continue
        payload = (match[1] if pattern.groups else text).strip()
        if tool != "add_entry" and payload.endswith("?"):
            # "Can you remember that I ...?" is an order, but "Can you remember my code?" is a question.
            states = tool != "remember" or re.search(r"\b(?:that|is|are)\b", text, re.I)
            if not (states and ASKED_TO.match(message.strip())):
                return None
            payload = payload.rstrip("? ")
        if tool == "add_to_schedule":
            payload = OTHER_OPENINGS.sub(lambda said: "remind me to " if said[1] else "schedule ", payload)
        return Route(tool, {"text": payload})
    return None
