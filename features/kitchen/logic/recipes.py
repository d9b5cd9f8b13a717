"""Recipes: what a cook writes, what follows from the ingredient table, and the ones that come with LifeOS."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from features.kitchen.logic.food_phrases import foods_in
from features.kitchen.logic.ingredient_lines import IngredientLine, Taught, read_line
from features.kitchen.logic.ingredients import ALWAYS_AT_HOME, FoodMention, Ingredient, major, named_in, telling_words
from features.kitchen.logic.nutrition import Estimate, of_line, of_lines
from features.kitchen.logic.words import DATA, tokens, word_list, words

OWN = "own"
MAINS = {
    **{meat: meat for meat in ("chicken", "turkey", "pork", "beef", "lamb", "fish", "tofu", "tempeh")},
    "crustacean": "shellfish",
    "mollusc": "shellfish",
    "lentil": "lentils",
    "pulse": "beans",
    "egg": "eggs",
}
PLENTY = 12
"""Grams a serving."""
NO_DINNERS = (
    *("cookies", "cakes and pastries", "breakfasts and desserts", "ices", "sweets", "mixed drinks", "bread", "rolls"),
    *("dips", "dressings", "spreads", "table sauces", "cereals", "stocks"),
)
# Verbs, pans and likenesses that are spelled like a food.
NO_FOODS = re.compile(
    r"\b(?:toast|squash|cream|chip|fish)"
    r"(?= (?:the|them|it|in|with|to|for|together|until|half|a|some|over|out|everything|well|about|lightly)\b)"
    r"|\b(?:cake|pie|muffin|pizza|pastry|cookie|bread|pasta|potato|coffee|rice) "
    r"(?:pans?|tins?|dish|plate|stone|brush|cutter|sheet|knife|water|masher|grinder|cooker|blender)\b"
    r"|\b(?:like|resembles?|size of|consistency of|texture of) (?:an? |fine |coarse |thick |small )*\w+"
    r"|\b\w+[ -]sized?\b|\bstir[ -]fry\b",
    re.IGNORECASE,
)


def _text(shortest: int, longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


class RecipeDraft(BaseModel):
    """A recipe as it is written and stored."""

    name: Annotated[str, _text(1, 150)]
    cuisine: Annotated[str, _text(0, 60)] = ""
    minutes: int | None = Field(default=None, ge=1, le=20_000)
    servings: int = Field(default=4, ge=1, le=200)
    dinner: bool = True
    """Only dinners are picked and planned."""
    ingredients: list[Annotated[str, _text(1, 400)]] = Field(min_length=1, max_length=100)
    steps: list[Annotated[str, _text(1, 4000)]] = Field(default=[], max_length=100)


@dataclass(frozen=True, eq=False)
class Recipe:
    id: str
    kind: str
    draft: RecipeDraft
    lines: tuple[IngredientLine, ...]
    asides: tuple[Ingredient, ...]
    """Foods that only the name or the steps mention, as in "serve with peanuts"."""
    tags: frozenset[str]
    words: frozenset[str]
    needs: dict[str, float]
    """Grams a serving of each thing to buy, by name."""
    nutrition: Estimate
    """Of one serving."""
    main: str
    """The chief source of protein, by which variety is judged."""

    @property
    def name(self) -> str:
        return self.draft.name

    @property
    def protein(self) -> int:
        return round(self.nutrition.nutrients.protein_g)

    @cached_property
    def _by_aisle(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for line in self.lines:
            found.setdefault(line.ingredient.aisle if line.ingredient else "", set()).add(line.name)
        return found

    def in_aisles(self, *aisles: str) -> set[str]:
        """The names of its ingredients there."""
        return set[str]().union(*(self._by_aisle.get(aisle, ()) for aisle in aisles))

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(words(self.name))

    @cached_property
    def labels(self) -> frozenset[str]:
        """The words of its name, cuisine and kind."""
        return self.name_words.union(words(f"{self.draft.cuisine} {self.kind}"))

    @cached_property
    def features(self) -> frozenset[str]:
        """What it is a dinner "with". Chicken stock makes no chicken dinner."""
        foods = [line.ingredient for line in self.lines if line.ingredient]
        plenty = [food for food in foods if self.needs.get(food.name, 0) >= PLENTY or food.aisle == "produce"]
        chief = [food for food in plenty if food.aisle != "seasonings" and food.family != "stocks"]
        names = {*(food.name for food in foods), *(f"family:{food.family}" for food in chief)}
        heat = {"chilli"} if any("chilli" in food.tags for food in foods) else set()
        return frozenset(names | heat).union(*(food.own_tags for food in chief))

    @cached_property
    def flavours(self) -> frozenset[str]:
        return frozenset[str]().union(*(line.ingredient.own_tags for line in self.lines if line.ingredient))


def _asides(draft: RecipeDraft, lines: tuple[IngredientLine, ...]) -> tuple[Ingredient, ...]:
    """A step's "the noodles" means the rice noodles in the list, and a dish in the name is what the list makes."""
    foods = [food for line in lines for food in (line.ingredient, *line.others) if food]
    listed = {phrase for line in lines for phrase, _ in named_in(line.text)}
    # "The butter" may be the peanut butter, but butter beans give no butter.
    families = [food.family for food in foods if " and " not in food.family]
    names = [*listed, *map(words, [*families, *(name for food in foods for name in (food.name, food.british))])]
    short = {name[start:] for name in names for start in range(len(name))}
    tags = frozenset[str]().union(*(line.tags for line in lines))
    title = set(words(draft.name))

    def is_listed(mention: FoodMention) -> bool:
        if mention.phrase in short or mention.food in foods or mention.food.name in ALWAYS_AT_HOME:
            return True
        if "vague" in mention.tags or mention.phrase[-1] in word_list("verbs"):
            return True
        if "blend" in mention.tags and title.issuperset(mention.phrase):
            return True
        telling = telling_words(words(" ".join(mention.phrase)))
        adds_an_allergen = not major().isdisjoint(mention.tags - tags)
        return bool(telling) and tags.issuperset(telling) and not adds_an_allergen

    in_name = [mention for mention in foods_in(tokens(draft.name)) if "blend" not in mention.tags]
    in_steps = foods_in(tokens(NO_FOODS.sub(",", " ; ".join(draft.steps))))
    return tuple(dict.fromkeys(mention.food for mention in [*in_name, *in_steps] if not is_listed(mention)))


def build(recipe_id: str, kind: str, draft: RecipeDraft, taught: Taught | None = None) -> Recipe:
    lines = tuple(read_line(text, taught) for text in draft.ingredients)
    asides = _asides(draft, lines)
    needs: dict[str, float] = {}
    for line in lines:
        for name, grams in [
            (line.ingredient.source or line.name if line.ingredient else line.name, line.grams),
            *((food.name, 0) for food in line.others),
        ]:
            if name and name not in ALWAYS_AT_HOME:
                needs[name] = needs.get(name, 0) + grams / draft.servings
    protein = [(given.protein_g, line.ingredient) for line in lines if line.ingredient and (given := of_line(line))]
    most, main = max(((grams, main) for grams, food in protein if (main := _main(food))), default=(0, ""))
    return Recipe(
        recipe_id,
        kind,
        draft,
        lines,
        asides,
        frozenset[str]().union(*(line.tags for line in lines), *(food.tags for food in asides)),
        frozenset(words(" ".join([draft.name, *draft.ingredients, *draft.steps]))),
        needs,
        of_lines(lines).times(1 / draft.servings),
        main if most / draft.servings >= 4 else "",
    )


def seems_a_dinner(draft: RecipeDraft) -> bool:
    """For a recipe that does not say: not if it is named as a sweet, drink, bread or sauce, or is sweet all through."""
    named = foods_in(tokens(re.split(r"(?i)\s(?:with|in|on)\s|[(|:]", draft.name)[0]))
    lines = [read_line(text) for text in draft.ingredients]
    is_savoury = any(line.tags & {"allium", "fish", "crustacean", "mollusc", "meat"} for line in lines)
    has_flesh = any(line.ingredient and line.ingredient.aisle in ("meat", "fish") for line in lines)
    if named and not has_flesh and (named[-1].food.family in NO_DINNERS or named[-1].food.aisle == "drinks"):
        return False
    sweet = sum(line.grams for line in lines if line.tags & {"sugar", "alcohol"})
    return is_savoury or sweet <= 0.04 * sum(line.grams for line in lines)


def _main(food: Ingredient) -> str:
    """The egg in noodles or parmesan and the chicken in stock do not count."""
    if food.aisle != "meat" and (food.tags & {"wheat", "cheese"} or food.aisle == "seasonings"):
        return ""
    return next((main for tag, main in MAINS.items() if tag in food.tags), "")


def main_of(text: str) -> str:
    """The chief protein of a meal that was logged in a few words."""
    return next(filter(None, (_main(food) for _, food in named_in(text))), "")


@cache
def built_in() -> dict[str, Recipe]:
    """By id."""
    return some_built_in(shipped_drafts())


def some_built_in(ids: Iterable[str]) -> dict[str, Recipe]:
    """Those of them that exist. The others are not read."""
    return {recipe_id: shipped_recipe(recipe_id) for recipe_id in ids if recipe_id in shipped_drafts()}


@cache
def shipped_recipe(recipe_id: str) -> Recipe:
    return build(recipe_id, *shipped_drafts()[recipe_id])


@cache
def shipped_drafts() -> dict[str, tuple[str, RecipeDraft]]:
    """By id, each with its kind, which is its file's name."""
    book = {}
    for path in sorted((DATA / "recipes").glob("*.toml")):
        for fields in tomllib.loads(path.read_text("utf-8"))["recipe"]:
            recipe_id = "-".join(re.findall("[a-z]+", fields["name"].lower()))
            book[recipe_id] = path.stem, RecipeDraft(**fields)
    return book
