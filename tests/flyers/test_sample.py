from panels.flyers import deals, editing, sample


def test_the_sample_shows_two_stores_a_doubt_and_usual_prices(life):
    sample.add_flyers(life)
    current = deals.current_deals(life)
    assert {deal.store for deal in current} == {"Corner Market", "Valley Foods"}
    assert {deal.item for deal in current if deal.usual} == {"Bananas", "Cheddar Cheese"}
    assert [deal.item for deal in current if deal.doubtful] == ["Greek Yogurt"]
    assert editing.picture(life, current[0].flyer_id, 1).startswith(b"\xff\xd8")
    assert not any(flyer.asks(life.today) for flyer in deals.all_flyers(life))
