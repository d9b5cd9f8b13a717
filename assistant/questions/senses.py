"""Tags anew the words whose meaning depends on their neighbours."""

from dataclasses import replace

from assistant.questions.draft import Draft
from assistant.questions.tags import Tagged

ASKS_TO_BE_TOLD = ("see", "view", "get", "have", "know", "ask", "check", "find", "find out", "look", "look at", "hear")
BETWEEN = ("period", "filler")
GOES = ("go", "goes", "going", "gone", "went", "disappear", "disappeared", "vanish", "vanished")


def settle(draft: Draft) -> None:
    for step in (
        _per_record,
        _shops_as_visits,
        _kinds_as_nouns,
        _where_it_goes,
        _both_sides,
        _within_one,
        _asks_leave,
        _how_often,
        _where_as_which,
        _weekdays_counted,
        _included_anyway,
    ):
        step(draft)


def _per_record(draft: Draft) -> None:
    """In "per visit" and "each run", the average is meant."""
    for place in draft.places("per", "each"):
        following = draft.kind_beside(place, 1, ())
        sized = draft.has("much", "asks", "measure", "anchor") and not draft.has("list", "order")
        is_per = draft.tags[place].kind == "per"
        if following in ("noun", "name", "", "break") and (is_per or (sized and draft.tags[place].text == "each")):
            draft.tags[place] = Tagged("aggregate", draft.tags[place].text, "average")


def _shops_as_visits(draft: Draft) -> None:
    """A "grocery shop" is a visit, unless the question asks which shops, or for different ones."""
    if draft.has("different"):
        return
    for place in draft.places("field"):
        follows_a_name = draft.kind_beside(place, -1, ()) == "name"
        asks_which = draft.kind_beside(place, -1, {"name"}) in ("which", "by", "each")
        if draft.tags[place].text in ("shop", "shops") and follows_a_name and not asks_which:
            draft.tags[place] = Tagged("noun", draft.tags[place].text)


def _kinds_as_nouns(draft: Draft) -> None:
    """Alone, "bills" are a kind of payment. In "grocery bills" the word only means the payments."""
    for place in draft.places("name"):
        if draft.tags[place].text == "bills" and draft.kind_beside(place, -1, ()) == "name":
            draft.tags[place] = Tagged("noun", draft.tags[place].text)


def _where_it_goes(draft: Draft) -> None:
    """Categories answer "where does it all go", and merchants "where did I go"."""
    words = [tag.text for tag in draft.tags]
    if not (draft.dataset.field("category") and "where" in words and set(words) & set(GOES)):
        return
    if not ({"i", "we"} & set(words) or draft.has("name")):
        draft.tags[words.index("where")] = Tagged("breakdown", "where")
        draft.tags.append(Tagged("anchor", "goes"))


def _both_sides(draft: Draft) -> None:
    """What came in is set against what went out only if the question speaks of both."""
    for place in draft.places("side"):
        has_both = draft.has("anchor", "topic")
        draft.tags[place] = Tagged("topic" if has_both else "anchor", draft.tags[place].text)


def _within_one(draft: Draft) -> None:
    """Weeks are ranked by "the most I ran in a week", and categories by "what costs me most a week"."""
    for place in draft.places("per"):
        if draft.has("order") and place and draft.tags[place - 1].text == "in":
            draft.tags[place] = Tagged("by", draft.tags[place].text)


def _asks_leave(draft: Draft) -> None:
    """No log answers "can I squat today", though it does "can I see my squats"."""
    words = [tag.text for tag in draft.tags[:3]]
    if (
        words[:2] in (["can", "i"], ["could", "i"])
        and words[-1] not in ASKS_TO_BE_TOLD
        and draft.dataset.time == "past"
    ):
        draft.tags[0] = Tagged("future", words[0])


def _how_often(draft: Draft) -> None:
    """The happy entries are sure to be happy on average, so "was I happy" asks how many there were."""
    named = (draft.dataset.field(tag.value[0].field) for tag in draft.tags if tag.kind == "name")
    if any(field and field.decides_measure for field in named):
        draft.dataset = replace(draft.dataset, usual="count", measures=())


def _where_as_which(draft: Draft) -> None:
    """In "visits where I spent over ten dollars", no place is asked for."""
    for place in draft.places("field", "unknown"):
        if draft.tags[place].text == "where" and draft.kind_beside(place, -1, BETWEEN) in ("noun", "stretch"):
            draft.tags[place] = Tagged("filler", "where")


def _weekdays_counted(draft: Draft) -> None:
    """In "how many Mondays did I train", days are counted."""
    for place in draft.places("weekdays"):
        is_counted = draft.kind_beside(place, -1, ()) == "count" and draft.tags[place].text.endswith("days")
        if is_counted and draft.kind_beside(place, 1, ()) not in ("name", "noun"):
            draft.tags.insert(place, Tagged("stretch", "days", "day"))
            return


def _included_anyway(draft: Draft) -> None:
    """Neither "spending including rent" nor "my purchases, bills included" is narrowed to what it names."""
    names = draft.places("name")
    if not (names and draft.has("anchor", "noun")):
        return
    before = next((tag.text for _, tag in draft.beside(names[0], -1)), "")
    after = next((tag.text for _, tag in draft.beside(names[-1], 1)), "")
    if before in ("including", "counting") or (after == "included" and len(names) == 1):
        for place in names:
            draft.tags[place] = Tagged("filler", draft.tags[place].text)
