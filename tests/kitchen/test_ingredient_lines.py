import pytest

from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.ingredients import by_name, key, rows
from features.kitchen.logic.nutrients import reference


def test_the_table_is_large_and_no_name_stands_for_two_foods():
    assert len(by_name()) >= 1500
    owners = {}
    for _, _, row in rows():
        for name in filter(None, [*row["name"].split("/"), *row["also"].split(",")]):
            assert owners.setdefault(key(name), row["name"]) == row["name"], name


def test_tags_agree_with_the_reference_groups():
    """USDA numbers start with their food group, which is a second opinion on the tags."""
    groups = {"01": {"milk", "egg"}, "15": {"fish", "crustacean", "mollusc"}, "12": {"treenut", "seed", "coconut"}}
    groups |= {group: {"meat"} for group in ("05", "07", "10", "13", "17", "23")}
    for _, _, row in rows():
        food = by_name()[row["name"].split("/")[0]]
        assert not row["usda"] or row["usda"].lstrip("~") in reference()
        if wanted := groups.get(row["usda"][:2]):
            assert food.tags & wanted, food.name


def test_calories_agree_with_the_nutrients():
    for food in by_name().values():
        if (given := food.nutrients) and "alcohol" not in food.tags and food.weights.get("serving", 0) > 30:
            energy = 4 * given.protein_g + 9 * given.fat_g + 4 * given.carbohydrate_g - 2 * given.fibre_g
            assert given.kcal == pytest.approx(energy, rel=0.25, abs=30), food.name


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2 trout fillets", "trout"),
        ("½ cup pecans, toasted (Note 1)", "pecans"),
        ("100 g brie", "brie"),
        ("1 cup buttermilk, well shaken", "buttermilk"),
        ("2 tbsp coconut oil", "coconut oil"),
        ("1 cup chicken or vegetable broth", "chicken stock"),
        ("4 cups chicken, beef or vegetable stock", "chicken stock"),
        ("2 large, ripe tomatoes", "tomatoes"),
        ("2 peppers, sliced", "bell peppers"),
        ("1 pepper", "bell peppers"),
        ("½ tsp pepper", "black pepper"),
        ("Freshly ground pepper, to taste", "black pepper"),
        ("100 g mozarella", "mozzarella"),
        ("1 tsp tumeric", "turmeric"),
        ("2 tbsp Bisto", "gravy mix"),
        ("2 tbsp olive oil or Spredd", "olive oil"),
        ("2 courgettes", "zucchini"),
        ("1 tsp coriander", "ground coriander"),
        ("small bunch of coriander, leaves picked", "cilantro"),
        ("1 can (14.5 oz) diced tomatoes, undrained", "canned tomatoes"),
        ("3 sprigs thyme", "fresh thyme"),
        ("4 Cara Cara oranges", "oranges"),
        ("2 tbsp Kikkoman soy sauce", "soy sauce"),
        ("1 cup shredded Monterey Jack cheese", "Monterey Jack"),
        ("300 g gluten-free spaghetti", "gluten-free spaghetti"),
        ("1 cup half and half", "half-and-half"),
        ("4 rashers oak smoked bacon", "bacon"),
        ("1 venison haunch", "venison"),
        ("50 g Cornish butter", "butter"),
        ("1 tsp cardamom powder", "cardamom"),
        ("200 g Tate & Lyle sugar", "sugar"),
        ("1 cup king arthur flour", "flour"),
        ("1 can Heinz beans", "baked beans"),
        ("2 gurnard fillets", "gurnard"),
        ("Garnish: chopped chives", "chives"),
        ("1 lb ground turkey (I use 93% lean, but any will do)", "ground turkey"),
        ("8 wooden skewers, soaked", "wooden skewers"),
        ("For the dressing:", ""),
    ],
)
def test_a_food_keeps_its_own_name(line, name):
    assert (read_line(line).name, read_line(line).known) == (name, True)


@pytest.mark.parametrize(
    "line",
    [
        "1 cup tigernut milk",
        "2 tbsp shiokara",
        "200 g rice, tossed with shiokara",
        "1 cup sauce",
        "lime, rice, hassaku",
    ],
)
def test_a_word_that_could_be_a_food_makes_a_line_unknown(line):
    assert not read_line(line).known


@pytest.mark.parametrize(
    "line", ["1 cup mesquite flour", "1 tsp duck powder", "1 pear danish", "rice and Heinz", "1 jar Patak's"]
)
def test_a_word_that_is_harmless_beside_one_food_is_not_so_everywhere(line):
    assert not read_line(line).known


def test_the_user_can_say_what_an_unknown_line_is():
    line = read_line("2 tbsp shiokara, to serve", {"shiokara": "sesame seeds and salt"})
    assert (line.name, line.known, "sesame" in line.tags) == ("shiokara", True, True)


@pytest.mark.parametrize(
    ("line", "has", "lacks"),
    [
        ("rice, milk", "milk", "meat"),
        ("2 potatoes", "starch", "gluten"),
        ("2 potatoes", "nightshade", "gluten"),
        ("200 g oyster mushrooms", "fungus", "mollusc"),
        ("1 can butter beans", "pulse", "milk"),
        ("2 slices buttered toast", "milk", "meat"),
        ("4 breaded cod fillets", "gluten", "meat"),
        ("2 tbsp vegan mayonnaise", "mustard", "egg"),
        ("1 cup almond milk", "treenut", "milk"),
        ("4 lettuce leaves, for the burgers", "lettuce", "meat"),
    ],
)
def test_what_a_line_holds(line, has, lacks):
    assert has in read_line(line).tags
    assert lacks not in read_line(line).tags


@pytest.mark.parametrize(
    ("line", "doubled"),
    [
        ("0.33333334326744 cup sugar", "⅔ cup sugar"),
        ("1 and 1/2 cups oats", "3 cups oats"),
        ("Juice of 2 lemons", "Juice of 4 lemons"),
        ("3 15oz. cans black beans", "6 15oz. cans black beans"),
        ("1 can (400 g) chickpeas", "2 cans (400 g) chickpeas"),
        ("2 (6 oz) salmon fillets", "4 (6 oz) salmon fillets"),
        ("2 pork chops (about 200 g each)", "4 pork chops (about 200 g each)"),
        ("50g/1¾oz cheddar", "100g/3½oz cheddar"),
        ("1 cup (185 g) rice", "2 cups (370 g) rice"),
        ("1/2-3/4 tsp cumin", "1-1½ tsp cumin"),
        ("1 onion, cut into 8 wedges 2 cm thick", "2 onions, cut into 8 wedges 2 cm thick"),
        ("2 tbsp lime juice (from 1 lime)", "4 tbsp lime juice (from 2 lime)"),
        ("Two carrots", "4 carrots"),
        ("1 tsp paprika (Note 2)", "2 tsp paprika (Note 2)"),
    ],
)
def test_every_amount_is_scaled(line, doubled):
    assert read_line(line).scaled(2, imperial=False) == doubled


@pytest.mark.parametrize(
    ("line", "grams"),
    [("3 15oz. cans black beans", 1276), ("2 cups (250 g) flour", 250), ("1 cup flour", 125), ("2 eggs", 100)],
)
def test_what_a_line_weighs(line, grams):
    assert read_line(line).grams == pytest.approx(grams, abs=1)


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("2 tbsp gochujang paste", "soy"),
        ("1 tsp maple extract", "alcohol"),
        ("2 tbsp shacha sauce", "crustacean"),
        ("1 tsp Gentleman's Relish", "fish"),
        ("200 g frangipane", "treenut"),
        ("1 chuck roast, trimmed of fat and silverskin", "beef"),
        ("nonstick cooking spray", "soy"),
    ],
)
def test_what_a_less_common_line_holds(line, tag):
    assert read_line(line).known
    assert tag in read_line(line).tags
