import sqlite3
from datetime import date
from pathlib import Path

import core.db
from features.kitchen.logic.shopping import Bought
from features.kitchen.sql import dinners

SCHEMA = Path(core.db.__file__).with_name("schema")


def test_ticks_and_plans_of_format_1_carry_over():
    db = sqlite3.connect(":memory:")
    db.executescript((SCHEMA / "1" / "kitchen.sql").read_text())
    db.execute("INSERT INTO purchases VALUES ('rice', 375, '2025-05-19', 1), ('leeks', 200, '2025-05-19', 0)")
    db.execute("INSERT INTO planned_dinners VALUES ('2025-05-20', 'lentil-soup', 1, NULL, '[]')")
    db.executescript((SCHEMA / "2" / "kitchen.sql").read_text())
    assert dinners.purchases(db) == {"rice": Bought(375, True, 375), "leeks": Bought(200, False, 0)}
    day = date(2025, 5, 20)
    assert [(row.recipe, row.leftovers_of) for row in dinners.planned(db, day, day)] == [("lentil-soup", None)]
    db.close()
