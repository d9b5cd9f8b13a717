"""Reads allergies and diets in the user's own words. In doubt it rules out more, never less."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from features.kitchen.logic.food_names import Term, as_allergy, ordinary_words
from features.kitchen.logic.food_terms import find_terms
from features.kitchen.logic.ingredients import by_name, major
from features.kitchen.logic.words import data_file, singular, words

FLESH = frozenset({"meat", "fish", "crustacean", "mollusc"})
BIRDS, MAMMALS = frozenset({"chicken", "turkey", "duck", "goose"}), frozenset({"beef", "pork", "lamb", "venison"})
FIRST_SAID = ("meat", "redmeat", "pork", "beef", "fish", "crustacean", "mollusc", "egg", "milk")
NO_LIMITS = frozenset(words("no food special dietary diet allergies intolerances requirements needs"))
NO_FOOD = "none"
"""The meaning that the user gives to words that rule out no food."""


@dataclass(frozen=True)
class Restriction:
    """What one allergy or diet rules out."""

    said: str
    tags: frozenset[str]
    """`meat+milk` rules out only the two together."""
    words: frozenset[str] = frozenset()
    """Words that the table does not know, ruled out wherever they are written."""
    understood: bool = True

    def broken_by(self, tags: frozenset[str]) -> bool:
        return not self.tags.isdisjoint(tags) or any(tags.issuperset(t.split("+")) for t in self.tags if "+" in t)

    @property
    def reading(self) -> str:
        """As in "no meat, fish, eggs or dairy"."""
        if not self.understood:
            return "not understood"
        named = {word for tag in self.tags if tag in by_name() for word in words(f"{tag} {by_name()[tag].british}")}
        tags = [tag for tag in self.tags if tag in by_name() or tag not in named or tag in major()]
        tags.sort(key=lambda tag: (FIRST_SAID.index(tag) if tag in FIRST_SAID else len(FIRST_SAID), tag))
        *others, last = [*dict.fromkeys(map(label, tags))] or [""]
        return f"no {', '.join(others)} or {last}" if others else f"no {last}" if last else "rules out no food"


def label(tag: str) -> str:
    return str(data_file("restrictions")["labels"].get(tag, tag.removeprefix("family:")))


def _union(terms: Iterable[Term]) -> set[str]:
    return set[str]().union(*(term.tags for term in terms))


def _apart_from(banned: set[str], allowed: set[str]) -> set[str]:
    """An exception that cannot be drawn with tags, such as "dairy except butter", is not made."""
    banned = banned - allowed
    if "meat" in banned and allowed & {"poultry", *BIRDS}:
        return banned - {"meat"} | {"redmeat"} | (set() if "poultry" in allowed else BIRDS - allowed)
    if "redmeat" in banned and allowed & MAMMALS:
        return banned - {"redmeat"} | (MAMMALS - allowed)
    return banned


def from_terms(said: str, terms: Sequence[Term], *, is_allergy: bool) -> Restriction:
    """A food that is only named is ruled out. No exception narrows an allergy."""
    diets = [term for term in terms if term.is_diet and term.verdict != "permit"]
    foods = [term for term in terms if not term.is_diet and term.verdict != "permit"]
    only = [] if is_allergy else [term for term in foods if term.verdict == "only"]
    foods = [term for term in foods if term not in only]
    allowed = _union([*only, *(term for term in terms if term.verdict == "permit" and not term.is_diet)])
    allergies = [term for term in foods if is_allergy or term.verdict == "allergy"]
    banned = _union([*diets, *foods])
    if is_only_flesh := bool(_union(only) & (FLESH | BIRDS | {"poultry"})):  # "the only meat I eat is chicken"
        allowed -= {"meat"}
        banned.add("meat")
    tags = banned if is_allergy else _apart_from(banned, allowed - (_union(foods) - {"meat"}))
    tags = tags.union(*(as_allergy(term, said[term.where]) for term in allergies))
    strange = frozenset(word for term in foods if not term.is_known for word in words(said[term.where]))
    understood = not strange and (not only or is_only_flesh or bool(diets))
    return Restriction(said, frozenset(tags), strange, understood)


def _says_no_food(said: str, terms: Sequence[Term]) -> bool:
    """ "Penicillin", "none" and "I eat fish" rule out nothing, and plainly so."""
    if terms:
        return all(term.verdict == "permit" or term.is_diet for term in terms)
    found = words(said)
    if not found:
        return said.isascii()
    is_harmless = (found[0] == "no" and set(found) <= NO_LIMITS) or not set(found).isdisjoint(
        words(data_file("restrictions")["harmless"])
    )
    return is_harmless and ordinary_words().issuperset(found) and not re.search(r"(?i)\b(?:any|no)thing \w+ \w", said)


def _in_usual_words(diet: str) -> str:
    """ "Veg" is vegetarian, and "chicken and fish only" is "only chicken and fish"."""
    usual: str = data_file("restrictions")["entries"].get(diet.lower(), diet)
    return re.sub(r"(?i)^(?!only )((?:[\w&/]+ ){1,6})only$", r"only \1", usual).strip()


def read(said: str, *, is_allergy: bool) -> Restriction:
    """What is not understood rules out every major allergen and ready-made ingredient, until the user explains it."""
    if not is_allergy and (meant := _in_usual_words(said)) != said:
        return replace(read(meant, is_allergy=False), said=said)
    terms = find_terms(said)
    if is_allergy:  # to their fur
        terms = [term for term in terms if singular(said[term.where].lower()) != "animal" or "meat" in said]
    rule = from_terms(said, terms, is_allergy=is_allergy)
    is_fur = is_allergy and not terms and "animal" in words(said)
    if rule.understood and (rule.tags or is_fur or _says_no_food(said, terms)):
        return rule
    margin = major() | {"blend"} | (set() if is_allergy else {"meat", "alcohol"})
    return replace(rule, tags=rule.tags | margin, understood=False)


def with_shellfish(diets: Sequence[Restriction]) -> list[Restriction]:
    """Whoever refuses both meat and fish means shellfish too, unless they name an exception."""
    if not any("meat" in rule.tags for rule in diets):
        return list(diets)
    return [
        replace(rule, tags=rule.tags | {"crustacean", "mollusc"})
        if "fish" in rule.tags and all(term.verdict != "permit" for term in find_terms(rule.said))
        else rule
        for rule in diets
    ]


def readings(
    allergies: Sequence[str], diet: Sequence[str], taught: Mapping[str, str] | None = None
) -> list[Restriction]:
    """One for each entry. `taught` has what the user said that an entry means, by its words in lower case."""
    found = []
    for said, is_allergy in [*((said, True) for said in allergies), *((said, False) for said in diet)]:
        rule = read(said, is_allergy=is_allergy)
        if not rule.understood and (meaning := (taught or {}).get(said.lower())):
            meant, known = (
                read(meaning, is_allergy=is_allergy),
                from_terms(said, find_terms(said), is_allergy=is_allergy),
            )
            rule = Restriction(said, meant.tags | known.tags, frozenset() if meaning == NO_FOOD else rule.words)
        found.append(rule)
    return [*found[: len(allergies)], *with_shellfish(found[len(allergies) :])]


def rules(allergies: Sequence[str], diet: Sequence[str], taught: Mapping[str, str] | None = None) -> list[Restriction]:
    return [rule for rule in readings(allergies, diet, taught) if rule.tags or rule.words]


def taste_tags(said: str) -> frozenset[str]:
    """What a like or a dislike is about, with no margin for safety."""
    return frozenset(_union(term for term in find_terms(said) if not term.is_diet))
