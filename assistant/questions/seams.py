"""The places at which a question is cut: before a second question inside it, or before the reason for asking."""

import re

_UNIT = r"(?P<unit>day|night|morning|evening)s?"
_END = (
    r"(?= ?(?:[,.;?!](?!\d)|$| (?:how|what|which|than(?! [$£€]?\d)|versus|vs|compared|or on|do i|did i|was i|am i)\b))"
)
JOINS = [
    re.compile(pattern)
    for pattern in (
        r"(?:\b(?P<since>since|before|after|until) )?(?:\b(?:on|for|during|from) )?"
        r"(?:\b(?:(?P<the>the|that)|those|a|any) )?(?:same )?"
        rf"\b{_UNIT} (?:(?P<way>after|before|following)(?: (?:days? |nights? )?(?:when |that )?)|"
        r"(?:when |that |where |on which |of |with |as |(?(the)|(?=(?:i|we|my|without) ))))(?!(?:the )?week\b)"
        rf"(?P<other>.+?){_END}",
        r"\b(?<!long )(?<!days )(?<!weeks )(?<!been )(?<!it )"
        rf"(?:(?P<since>since|before)|(?P<way>after)|when|whenever) (?P<other>(?:i|we|my|our|a|that|the) .+?){_END}",
        rf"\b(?:(?P<way>after)|(?P<since>since|before)) (?P<other>\w+(?: \w+){{0,5}}?){_END}",
        rf"\b(?:on|for|during|(?P<way>after|before)) (?:my |the |a )?(?P<other>(?:\w+[ -]){{1,3}}?{_UNIT})\b",
        r"(?P<other>\b(?:non[ -])?\w+ (?P<unit>day|night)s?)\b",
    )
]
OTHER_DAYS = re.compile(
    r" (?P<cue>than|versus|vs|compared (?:to|with)|or) (?:on |after )?(?:the )?(?:(?:days?|nights?|when|ones) )*"
    r"(?:(?:that |when )?i (?:do|did|have) not|other (?:days|nights)|(?:the )?rest(?: days)?|otherwise|not"
    r"|non[ -]\w+ days|usual|without)"
)
BOTH = re.compile(r"(?P<first>.*\b(?:days|times)\b.*?) (?:and|as well as) (?:also )?(?P<other>.+)")
SHARE = re.compile(
    r"(?:\bas an? |\bwhat |\bthe )?\b(?:percent(?:age)?|share|fraction|proportion|portion|pct|how much"
    r"(?= of (?:my|the|our|it|that)\b))"
    r"(?: is that| was that)? (?:out )?of (?P<whole>.+?)(?: (?P<link>was|were|is|are|went|goes|go|do i|did i"
    r"|have i|came|comes|does|did)\b|(?=[,?.]|$))"
)
RATIOS = [
    re.compile(r"\bdivide (?P<top>.+) by (?P<bottom>.+)"),
    re.compile(r"(?P<top>.+) divided by (?P<bottom>.+)"),
    re.compile(r"(?P<top>.+) (?:per|for each|for every) (?P<bottom>.+)"),
]
REASON = re.compile(
    r",? (?:because|cos|coz|cuz|aka|(?:since|as) (?:that|it|they|those) (?:is|was|are|were))\b(?! of)[^,.?]*\W*$"
)
"""Why it is asked, at its end: "without December since that is all gifts"."""
WHO_ASKS = re.compile(r", (?:\w+ ){1,4}(?:is asking|asked|wants to know|needs to know|was wondering)\W*$")
PAYDAY = re.compile(r"\b(?:(?P<since>since)|before|until|till) (?:pay ?day|i (?:got|was|get) paid)\b")
THAT_DAY = re.compile(
    r"\b(?:on )?(?:(?:that|those|the same) (?:same )?(?:days?|(?P<night>nights?))|the (?:day|night) "
    r"(?P<way>after|before)(?: that)?(?= ?(?:[?.]|$))|the (?P<next>next) day)"
)
DAY_NAMED_FIRST = re.compile(
    r"(?:on |after )?(?P<other>.+?)[,.]? (?P<question>(?:what|how|did|which) .+?) "
    r"(?:on )?that (?:same )?(?P<unit>day|night)\b(?P<rest>.*)"
)
"""As in "last time I swam, what was lunch that day"."""
DATE_WORDS = re.compile(
    r"\b(?:christmas|boxing|new years|valentines|mothers|fathers|labor|memorial|thanksgiving|week|same|that"
    r"|the|a|per|each|every|which|what|many|of|one|single|last|next|first) (?:day|night)s?$"
)
