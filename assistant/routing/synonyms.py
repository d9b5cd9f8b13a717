"""Other words that people use for the panels' categories and activities."""

SYNONYMS = {
    "category": {
        "Cash": "atm, cash machine, cashpoint, withdraw, withdrew, withdrawn, withdrawal",
        "Coffee": "cafe, coffee shop, latte, caffeine",
        "Education": "tuition, courses",
        "Entertainment": "cinema, movies, concerts",
        "Fees": "bank fees, bank charges",
        "Fuel": "gas, petrol, gasoline, diesel, gas station, petrol station, filling up, fill up, filled up",
        "Giving": "charity, donations, donate, donated",
        "Groceries": "supermarket, grocery store, food shop, food shopping, grocery shopping",
        "Gym": "gym membership",
        "Health": "pharmacy, medical, healthcare, prescriptions",
        "Insurance": "premiums",
        "Loans": "debt",
        "Personal care": "haircut",
        "Pets": "vet",
        "Phone and internet": "phone bill, mobile bill, cell phone, phone plan, internet, broadband",
        "Rent": "apartment, housing",
        "Restaurants": "eating out, eat out, ate out, eaten out, dining, dining out, meals out",
        "Streaming": "streaming services",
        "Takeaway": "takeout, food delivery, delivery, ordering in, fast food",
        "Transport": "transportation, commuting, commute, taxi, public transport, transit",
        "Travel": "flights, hotels",
        "Utilities": "electricity, electric, electric bill, power bill, energy bill, water bill",
    },
    "activity": {
        "swim": "pool, laps",
        "ride": "bicycle",
        "climb": "climbed",
    },
}
