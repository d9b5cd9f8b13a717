"""The phrases of an ingredient line: which food each names, and whether every word in it is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from features.kitchen.logic import amounts
from features.kitchen.logic.ingredients import (
    FoodMention,
    Ingredient,
    find_foods,
    modifiers,
    table,
    with_implied,
)
from features.kitchen.logic.words import FoodWords, data_file, phrases, singular, tokens, word_list, words

FORMS = {"can": "canned", "tin": "canned", "tinned": "canned", "dry": "dried", "minced": "ground"} | {
    form: form for form in ("canned", "dried", "ground", "frozen", "fresh", "cooked", "pickled", "smoked")
}
JOINING = ("and", "with", "plus", "in")


def is_harmless(token: str) -> bool:
    """It is an ordinary word, a unit, or says how a food is prepared."""
    word = singular(token)
    if word in word_list("plain", "ordinary", "purposes") or word in amounts.UNITS or token == ",":
        return True
    return token.isascii() and len(token) > 4 and token.endswith(("ed", "ly", "ing", "wise")) and token[-4:] != "seed"


def _free_places(written: Sequence[str], found: Sequence[FoodMention]) -> list[int]:
    """Those of the tokens that are no part of a food's name, or of a phrase such as "gluten free"."""
    used = {place for mention in found for place in range(mention.start, mention.stop)}
    for kind in ("adds", "without"):
        for start, phrase in phrases(written, modifiers(kind)):
            used.update(range(start, start + len(phrase)))
    return [place for place in range(len(written)) if place not in used]


def foods_in(written: Sequence[str]) -> list[FoodMention]:
    """Without those that are named as absent: "no salt added", "dairy-free"."""

    def is_absent(mention: FoodMention) -> bool:
        before, after = written[max(0, mention.start - 1) : mention.start], written[mention.stop : mention.stop + 2]
        return list(before) in (["no"], ["non"]) or (list(after[:1]) == ["free"] and list(after[1:]) != ["range"])

    return [mention for mention in find_foods(written) if not is_absent(mention)]


def split_at(written: Sequence[str], *marks: str) -> list[list[str]]:
    """At these tokens, unless they are part of a name, as "and" is of "half and half"."""
    inside = {place for mention in find_foods(written) for place in range(mention.start, mention.stop)}
    parts: list[list[str]] = [[]]
    for place, token in enumerate(written):
        if token in marks and place not in inside:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def head_and_notes(written: list[str]) -> tuple[list[str], list[str]]:
    """The head runs past the first food, up to a comma or a word such as "for"."""
    found = foods_in(written)
    inside = {place for mention in found for place in range(mention.start, mention.stop)}
    first = found[0].stop if found else 1
    # In "chicken, beef or vegetable stock" the commas part alternatives.
    listed = re.match(r"(?:\w+ )?, (?:\w+ ){1,2}(?:, (?:\w+ ){1,2})*(?:, )?or \w+ \w+", " ".join(written[first:]))
    if listed and found and (*found[0].phrase, singular(listed[0].split()[-1])) in table():
        stop = first + len(listed[0].split())
        return ["or" if token == "," else token for token in written[:stop]], written[stop:]
    ends = (p for p in range(first, len(written)) if written[p] == "," or written[p] in word_list("purposes"))
    end = next((place for place in ends if place not in inside), len(written))
    return written[:end], written[end:]


def _renamed(food: Ingredient, prefix: str, tags: frozenset[str]) -> Ingredient:
    return replace(food, name=f"{prefix} {food.name}", british=f"{prefix} {food.british}", tags=tags, source="")


def _special(food: Ingredient, before: Sequence[str], tags: frozenset[str]) -> Ingredient:
    """ "Gluten-free pasta" and "breaded cod" are foods of their own."""
    for _, phrase in phrases(before, modifiers("adds")):
        food = _renamed(food, phrase[0], tags := tags | with_implied(modifiers("adds")[phrase].split()))
    for _, phrase in phrases(before, modifiers("without")):
        gone, added = (part.split() for part in modifiers("without")[phrase].split("+"))
        if not tags.isdisjoint(gone):
            tags = (tags | with_implied([*added, "blend"])).difference(gone)
            food = replace(_renamed(food, "-".join(phrase), tags), own_tags=food.own_tags.difference(gone))
    return replace(food, tags=tags)


def identify(part: Sequence[str], forms: Sequence[str] = ()) -> Ingredient | None:
    """The food that a noun phrase is, with the tags of all that it names. English puts it last: "apple juice"."""
    if not (found := foods_in(part)):
        return None
    main, tags = found[-1], found[-1].tags
    food, start = main.food, main.start
    for earlier in reversed(found[:-1]):
        if earlier.stop != start:
            tags |= earlier.tags
            continue
        start = earlier.start
        is_sort = len(main.phrase) == 1 and main.phrase[0] in word_list("sorts") and main.food == food
        if is_sort and (main.phrase[0] in earlier.food.tags or earlier.food.aisle == food.aisle):
            food, tags = earlier.food, earlier.tags  # "parmesan cheese"
        elif is_sort and main.phrase == ("pepper",) and "capsicum" in earlier.tags:
            food, tags = earlier.food, earlier.tags
        elif len(main.phrase) == 1 and main.phrase[0] in words(earlier.food.family) and main.food == food:
            food, tags = earlier.food, earlier.tags | tags  # "Cheerios cereal"
        elif earlier.food != food and not tags.issuperset(earlier.phrase):
            tags |= earlier.tags
            food = _renamed(food, " ".join(part[earlier.start : earlier.stop]), tags)
    for form in [*(FORMS[word] for word in map(singular, part[:start]) if word in FORMS), *forms]:
        other = table().get((form, *main.phrase)) or table().get((form, *words(food.name)))
        if other and food == main.food:
            food, tags = other, tags | other.tags
            break
    return _special(food, [word for word in part[:start] if word not in words(food.name)], tags)


def alternatives(part: list[str]) -> list[list[str]]:
    """ "Chicken or vegetable broth" is chicken broth or vegetable broth."""
    *firsts, last = split_at(part, "or") or [part]
    whole = []
    for first in firsts:
        endings = (last[cut:stop] for cut in range(1, len(last)) for stop in range(len(last), cut, -1))
        shared = next((end for end in endings if tuple(map(singular, [first[-1], *end])) in table()), [])
        whole.append([*first, *shared])
    return [*whole, last]


@cache
def _cuts() -> frozenset[str]:
    """The last words of the names of plain meat and fish, which say the same of any other animal."""
    plain = [name for name, food in table().items() if food.aisle in ("meat", "fish") and "blend" not in food.tags]
    return frozenset(name[-1] for name in plain if len(name) > 1) | word_list("cuts")


def _is_a_carrier(mention: FoodMention) -> bool:
    return len(mention.phrase) == 1 and mention.phrase[0] in word_list("carriers")


def _keeps_when_ground(food: Ingredient) -> bool:
    is_a_sauce = "blend" in food.tags and food.aisle == "seasonings"
    return is_a_sauce or food.family in ("nuts", "seeds", "dried pulses", "dried fruit", "milk", "coffee and tea")


def _describes(word: str, main: FoodMention, is_before: bool) -> bool:
    """It adds nothing to this food, though it might to another: mesquite smokes bacon, but is also a flour."""
    if word in word_list("places"):
        return is_before  # an apple Danish is no apple
    if word in word_list("descriptions"):
        return is_before and not _is_a_carrier(main)
    if word in word_list("ground_forms") and not is_before and _keeps_when_ground(main.food):
        return True
    if word in word_list("plant_forms"):
        return main.food.aisle == "produce" or main.food.family in ("spices", "ground chillies", "dried herbs")
    return word in word_list("shapes") or (main.food.aisle in ("meat", "fish") and word in _cuts())


@cache
def _makers() -> frozenset[FoodWords]:
    return frozenset(words(name) for name in data_file("words")["makers"].split(","))


def without_makers(written: list[str]) -> list[str]:
    """Leaves out a maker's name where its product follows. Alone, the name could stand for anything that it makes."""
    dropped = set[int]()
    for start, name in phrases([singular(token) for token in written], _makers()):
        stop = start + len(name)
        product = list(takewhile(lambda token: token not in (",", "or", *JOINING), written[stop:]))
        is_in_a_name = any(start <= mention.start < stop < mention.stop for mention in find_foods(written))
        if foods_in(product) and not is_in_a_name:
            dropped.update(range(start, stop))
    return [token for place, token in enumerate(written) if place not in dropped]


def options_are_known(options: Sequence[Sequence[str]], brands: set[str]) -> bool:
    """Where one alternative is a known food, that is what is bought, and another that names no food does no harm."""
    with_food = [option for option in options if foods_in(option)]
    return all(_part_is_known(option, brands) for option in with_food or options)


def _part_is_known(part: Sequence[str], brands: set[str]) -> bool:
    found = foods_in(part)
    free = _free_places(part, find_foods(part))
    strange = [place for place in free if not is_harmless(part[place])]
    if not found:
        is_plain = word_list("equipment").issuperset(singular(part[place]) for place in strange)
        return is_plain and word_list("products").isdisjoint(map(singular, part))
    main = found[-1]
    strange = [place for place in strange if not _describes(singular(part[place]), main, place < main.start)]
    if "vague" in main.tags and main.food.name not in ("vegetables", "fruit", "salad"):
        return False
    after = {singular(part[place]) for place in free if place >= main.stop}
    is_same_product = "blend" in main.tags or main.food.aisle == "seasonings" or "cheese" in main.tags
    if not is_same_product and not word_list("products").isdisjoint(after - {"mix", "blend"}):
        return False
    if not strange:
        return True
    if strange[-1] > main.start or not all(part[place].isascii() for place in strange):
        return False
    if _is_a_carrier(main):
        return False
    has_varieties = main.food.aisle == "produce" or not word_list("varieties").isdisjoint(main.tags)
    return (has_varieties and len(strange) <= 2) or all(part[place] in brands for place in strange)


def notes_are_known(notes: Sequence[str], is_list: bool) -> bool:
    """Only a word that stands where a further food would stand must be known: "tossed with shiokara"."""
    for part in split_at(notes, ","):
        found = find_foods(part)
        strange = [place for place in _free_places(part, found) if not is_harmless(part[place])]
        for place in (place for place in strange if singular(part[place]) not in word_list("shapes")):
            names_a_variety = any(0 < mention.start - place <= 2 for mention in found)
            is_joined = any(word in JOINING for word in part[max(0, place - 2) : place]) and len(part) <= 6
            is_item = is_list and len(part) <= 3 and part[0] not in word_list("purposes") and part[0] != "or"
            if (is_joined or is_item) and not names_a_variety:
                return False
    return True


def alternatives_in(wording: str) -> list[list[str]]:
    """The tokens of each product that a flyer's caption offers, as "iceberg lettuce or tomatoes" does two."""
    parts = split_at(tokens(wording), ",")
    return [option for part in parts for option in alternatives(head_and_notes(part)[0])]
