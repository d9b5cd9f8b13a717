"""What a message asks of tonight's dinner, and how far a recipe falls short of it."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from core.language import stance
from core.language.clauses import find_clauses
from core.language.lexicon import ENGLISH, Lexicon, any_of
from core.language.negation import is_negated
from core.language.quantities import find_quantities
from core.language.spans import blanked
from features.kitchen.logic import restrictions, statements
from features.kitchen.logic.food_names import DENIALS, Term, is_credible, names_a_diet
from features.kitchen.logic.food_terms import find_terms
from features.kitchen.logic.ingredients import major
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.logic.spelling import mended_cues
from features.kitchen.logic.words import CUES, DATA, data_file, words

WISHES = Lexicon(DATA / "wishes.toml")
QUICK_MINUTES = 25
QUALITIES: dict[str, tuple[str, Callable[[Recipe], bool]]] = {
    "light": ("up to 550 kcal", lambda recipe: _gives(recipe, "kcal", high=550)),
    "protein": ("30 g of protein or more", lambda recipe: _gives(recipe, "protein_g", low=30)),
    "lean": ("up to 18 g of fat", lambda recipe: _gives(recipe, "fat_g", high=18)),
    "fibre": ("10 g of fibre or more", lambda recipe: _gives(recipe, "fibre_g", low=10)),
    "hearty": ("hearty", lambda recipe: _gives(recipe, "kcal", low=600)),
    "no_oven": ("no oven", lambda recipe: not recipe.words & {"oven", "bake", "roast", "broil"}),
}
PEOPLE = re.compile(r"(?i)\b(?:for|feeds?|feeding|serves?|serving|we are|we're|family of|party of) $")
A_REMARK = re.compile(r"(?i)(?<!should )(?<!can )(?<!could )(?<!shall )\b(?:i|we|he|she|they|who|my|trying)\b")
A_VERDICT = re.compile(r"(?i) (?:is|are|isn['’]?t|aren['’]?t|tastes?|does|doesn['’]?t|don['’]?t|won['’]?t)\b")
TONIGHTS_MEAL = re.compile(r"(?i)\W*(?:for )?(?:tea|dinner|supper) (?:tonight|this evening)\b")
OTHERS = re.compile(r"(?i) ?(?:of us|guests|friends|adults|kids|mouths)\b")


@dataclass(frozen=True)
class Condition:
    said: str
    is_met_by: Callable[[Recipe], bool]


@dataclass(frozen=True)
class Wanted:
    """A food or a kind of dish."""

    said: str
    term: Term

    def is_in(self, recipe: Recipe) -> bool:
        is_named = bool(words(self.said)) and recipe.name_words.issuperset(words(self.said))
        return is_named or not self.term.tags.isdisjoint(recipe.features)

    def is_near(self, recipe: Recipe) -> bool:
        return bool(self.term.food) and f"family:{self.term.food and self.term.food.family}" in recipe.features


@dataclass
class Wish:
    rules: list[Restriction] = field(default_factory=list)
    """Allergies, diets and foods to leave out. They are never relaxed."""
    carried: list[Restriction] = field(default_factory=list)
    """Those of the rules that come from earlier in the chat, or from what any chat said of today's guests."""
    conditions: list[Condition] = field(default_factory=list)
    wanted: list[Wanted] = field(default_factory=list)
    any_will_do: bool = False
    minutes: int | None = None
    people: int | None = None
    from_pantry: bool = False
    cheap: bool = False
    breakfast: bool = False
    unread: list[str] = field(default_factory=list)
    """Words that stand where a food would, and that LifeOS does not know."""
    doubted: list[str] = field(default_factory=list)
    """Allergens that are left out because LifeOS cannot tell whether they are wanted."""
    unjudged: list[str] = field(default_factory=list)
    """What was asked for, and no recipe says."""
    occasion: str = ""
    """What the picks are for, if not tonight's dinner: "for lunch"."""
    passed: Sequence[str] = ()
    """Recipes that were shown before and turned down."""

    @property
    def reading(self) -> list[str]:
        said = [
            *dict.fromkeys(
                [*(rule.reading for rule in self.rules if rule.understood), *(one.said for one in self.conditions)]
            )
        ]
        if self.wanted:
            said.append("with " + (" or " if self.any_will_do else " and ").join(one.said for one in self.wanted))
        flags = {"from the pantry": self.from_pantry, "breakfast": self.breakfast, f"for {self.people}": self.people}
        return [*said, *(text for text, is_set in flags.items() if is_set)]

    def unmet(self, recipe: Recipe) -> list[str]:
        return [condition.said for condition in self.conditions if not condition.is_met_by(recipe)]

    def uses(self, recipe: Recipe) -> list[str]:
        return [one.said for one in self.wanted if one.is_in(recipe)]


def _gives(recipe: Recipe, nutrient: str, low: float = 0, high: float = 1e9) -> bool:
    is_sure = not recipe.nutrition.left_out or high == 1e9
    return is_sure and bool(low <= getattr(recipe.nutrition.nutrients, nutrient) <= high)


@cache
def _regions() -> dict[str, set[str]]:
    return {name: {name, *WISHES.phrases(f"regions.{name}")} for name in data_file("wishes")["regions"]}


def _of_cuisine(cuisines: Collection[str], is_wanted: bool) -> Condition:
    taken = set[str]().union(*(_regions().get(name, {name}) for name in cuisines))
    said = " or ".join(name.title() for name in cuisines)
    return Condition(
        said if is_wanted else f"not {said}",
        lambda recipe: (recipe.draft.cuisine.lower().replace("-", " ") in taken) == is_wanted,
    )


def _read_cuisines(wish: Wish, text: str, in_book: Iterable[str], terms: Iterable[Term]) -> None:
    """ "Greek yogurt" and "French fries" name none."""
    known = {name.lower().replace("-", " ") for name in in_book if name}.union(*_regions().values())
    named: dict[bool, list[str]] = {True: [], False: []}
    for found in re.finditer(any_of(known), blanked(text, [term.where for term in terms if term.food]), re.IGNORECASE):
        named[not is_negated(text, slice(*found.span()))].append(" ".join(re.split(r"[\s-]+", found[0].lower())))
    wish.conditions += [_of_cuisine(cuisines, is_wanted) for is_wanted, cuisines in named.items() if cuisines]


def _within(minutes: int) -> Condition:
    return Condition(f"up to {minutes} minutes", lambda recipe: (recipe.draft.minutes or minutes + 1) <= minutes)


def _up_to(kcal: float) -> Condition:
    return Condition(f"up to {kcal:.0f} kcal", lambda recipe: _gives(recipe, "kcal", high=kcal))


def _cooked_in(name: str) -> Condition:
    ways = [set(words(phrase)) - {"on", "the"} for phrase in WISHES.phrases(f"cooked_in.{name}")]
    return Condition(f"for the {name}", lambda recipe: any(way <= recipe.words for way in ways))


def _read_quantities(wish: Wish, text: str) -> None:
    for quantity in find_quantities(text, ["duration"]):
        is_people = PEOPLE.search(text[: quantity.where.start]) or OTHERS.match(text, quantity.where.stop)
        if quantity.unit in ("min", "h"):
            wish.minutes = round(quantity.standard)
        elif quantity.dimension == "money":
            wish.unjudged.append(text[quantity.where])
        elif quantity.dimension == "energy":
            wish.conditions.append(_up_to(quantity.standard))
        elif (quantity.unit in ("people", "servings") or (not quantity.unit and is_people)) and quantity.value <= 200:
            wish.people = max(1, round(quantity.value))


def _rule(text: str, term: Term) -> Restriction:
    rule = restrictions.from_terms(text, [term], is_allergy=term.verdict in ("allergy", "refusal"))
    return Restriction(text[term.where].lower(), rule.tags, rule.words, rule.understood)


def _still_binds(text: str, term: Term) -> bool:
    """An allergy does, a food that is refused, and someone else's diet. A mere "no rice" was for one answer."""
    if term.verdict == "allergy":
        return term.is_known or term.is_direct
    if term.verdict == "refusal":
        return term.is_known and (not term.is_guess or CUES.has(text, "stated.eating"))
    clauses = (text[clause] for clause in find_clauses(text) if clause.start < term.where.stop)
    return term.is_diet and term.verdict != "permit" and any(map(statements.is_of_another, clauses))


def _may_bind(text: str) -> bool:
    """A quick test, since most of a long chat is about other things."""
    harms = ("before.allergy", "after.allergy", "after.harm", "harm.symptoms", "harm.grave", "harm.disagrees")
    if CUES.has(text, *harms, "harm.hurts", "before.refusal", "after.refusal", "before.permit"):
        return True
    return names_a_diet(text)


def standing_rules(messages: Iterable[str]) -> list[Restriction]:
    """The allergies and diets of a chat's earlier messages, oldest first. Only the user's own can be taken back."""
    own: list[Restriction] = []
    others: list[Restriction] = []
    for text in filter(_may_bind, map(mended_cues, messages)):
        for term in filter(is_credible, find_terms(text, in_request=True)):
            rule = _rule(text, term)
            if term.verdict == "permit":
                own = [kept for kept in own if words(kept.said) != words(rule.said)]
            elif _still_binds(text, term):
                is_own = any(stated.value.removeprefix("no ") == rule.said for stated in statements.stated_in(text))
                (own if is_own else others).append(rule)
    return restrictions.with_shellfish([*others, *own])


def of_guests(text: str) -> list[Restriction]:
    """The allergies and diets of those whom a message expects at the table."""
    if not CUES.has(text, "stated.visits", "stated.company") and not statements.COOKING_FOR.search(text):
        return []
    own = {stated.value.removeprefix("no ") for stated in statements.stated_in(text)}
    return [rule for rule in standing_rules([text]) if rule.understood and rule.said not in own]


def _is_in_doubt(text: str, term: Term) -> bool:
    """An allergen in a remark that neither asks for it nor refuses it, as in "I'm funny about eggs"."""
    is_allergen = not major().isdisjoint(term.food.tags if term.food and "blend" not in term.food.tags else term.tags)
    if term.verdict != "named" or term.is_direct or not is_allergen:
        return False
    before = re.split(r"[,.;?!]", text[: term.where.start])[-1]
    after = re.split(r"[,.;?!]", text[term.where.stop :])[0]
    wants = ("before.wanted", "before.permit", "before.longing", "harm.pleasure")
    return bool(A_REMARK.search(before) or A_VERDICT.match(after)) and not CUES.has(f"{before} {after}", *wants)


def _read_terms(wish: Wish, text: str, terms: Iterable[Term]) -> None:
    for term in terms:
        said = text[term.where].lower()
        is_denied = term.verdict in DENIALS and not term.is_diet
        if not term.is_known and term.verdict not in ("allergy", "refusal"):
            if is_denied or re.search(r"(?i)\b(?:with|using)\b", text[: term.where.start]):
                wish.unread.append(said)
        elif is_denied or (term.is_diet and term.verdict != "permit"):
            wish.rules.append(_rule(text, term))
        elif not term.is_diet and _is_in_doubt(text, term):
            wish.rules.append(_rule(text, term))
            wish.doubted.append(said)
        elif not term.is_diet and "vague" not in (term.food.tags if term.food and not _is_a_dish(term) else ()):
            wish.wanted.append(Wanted(said, term))
        if is_denied and _is_a_dish(term):
            wish.conditions.append(_without(Wanted(said, term)))


def _without(dish: Wanted) -> Condition:
    return Condition(f"no {dish.said}", lambda recipe: not dish.is_in(recipe))


def _is_a_dish(term: Term) -> bool:
    return bool(term.food and term.food.aisle == "dishes" and term.food.family != "kinds of food")


def read(text: str, cuisines: Iterable[str] = ()) -> Wish:
    """`cuisines` are those of the recipe book."""
    wish, text = Wish(), mended_cues(text)
    found = {name: WISHES.find(text, f"quality.{name}") for name in data_file("wishes")["quality"]}
    cookers = {name: WISHES.find(text, f"cooked_in.{name}") for name in data_file("wishes")["cooked_in"]}
    unjudged = WISHES.find(text, "idle.unjudged")
    wish.unjudged = [text[where].lower() for where in unjudged]
    wish.conditions += [_cooked_in(name) for name, at in cookers.items() if at and not is_negated(text, at[0])]
    used = [where for places in [*found.values(), *cookers.values(), unjudged] for where in places]
    rest = blanked(text, [*WISHES.find(text, "idle.phrases"), *used])
    if WISHES.has(text, "idle.alone"):  # what others eat has no bearing
        rest = blanked(rest, [where for where in find_clauses(text) if stance.someone_else(text[where])])
    terms = list(filter(is_credible, find_terms(rest, in_request=True)))
    _read_terms(wish, rest, terms)
    wish.rules = restrictions.with_shellfish(wish.rules)
    _read_cuisines(wish, rest, cuisines, terms)
    _read_quantities(wish, rest)
    wish.minutes = wish.minutes or (QUICK_MINUTES if found["quick"] else None)
    wish.conditions += [_within(wish.minutes)] if wish.minutes else []
    wish.conditions += [Condition(*quality) for name, quality in QUALITIES.items() if found[name]]
    wish.from_pantry, wish.cheap = bool(found["at_home"]) and not wish.wanted, bool(found["cheap"])
    wish.cheap |= any(character.isdigit() for said in wish.unjudged for character in said)
    wish.breakfast = bool(found["breakfast"])
    if len(wish.wanted) > 1:
        wish.any_will_do = " or " in rest[wish.wanted[0].term.where.stop : wish.wanted[-1].term.where.start].lower()
    return wish


def refines(text: str) -> bool:
    """Whether, after picks, it only says what the dinner should be: "something quicker", "make it vegan"."""
    foods = [term.where for term in find_terms(text, in_request=True) if term.is_known and not term.is_guess]
    qualities = WISHES.find(text, *(f"quality.{name}" for name in data_file("wishes")["quality"]))
    cuisines = re.finditer(any_of(set[str]().union(*_regions().values())), text, re.IGNORECASE)
    amounts = [quantity.where for quantity in find_quantities(text, ["duration"])]
    read_parts = [*foods, *qualities, *(slice(*found.span()) for found in cuisines), *amounts]
    rest = blanked(text, [*read_parts, *WISHES.find(text, "idle.refining"), *ENGLISH.find(text, "filler.courtesy")])
    if words(rest) or WISHES.has(text, "idle.of_deals"):
        return False
    wish = read(text)
    return bool(wish.reading or wish.cheap)


def orders_a_meal(text: str) -> bool:
    """It names tonight's meal, and then only what to leave out: "supper tonight, no rice no beans"."""
    meal = TONIGHTS_MEAL.match(text)
    rest = text[meal.end() :] if meal else ""
    return bool(rest) and refines(rest) and bool(read(rest).rules) and not read(rest).wanted
