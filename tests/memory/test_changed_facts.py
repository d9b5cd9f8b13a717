import pytest

from features.notes.services import questions


def tell(context, *facts):
    return [questions.remember(context, fact).card for fact in facts][-1]


def headline(context, question):
    return questions.answer_from_notes(context, question).card.headline


@pytest.mark.parametrize(
    ("old", "new", "question", "value"),
    [
        ("Anna's phone number is 555 0101", "Anna's new number is 555 0199", "What's Anna's phone number?", "0199"),
        ("The spare key is under the mat", "the key is with Tom now", "Where is the spare key?", "Tom"),
        ("My gym lock code is 4821", "No, it is 9912", "What's my gym lock code?", "9912"),
        ("Choir is on Mondays", "Choir has moved to Wednesdays", "When is choir?", "Wednesdays"),
        ("Market day is Monday", "market day has changed to Friday", "When is market day?", "Friday"),
        ("The tutor charges $30 an hour", "the tutor's raised his fee to $35", "What does the tutor charge?", "35"),
        ("My cousin Ivo lives in Bath", "Ivo just moved to York", "What city does my cousin live in?", "York"),
        ("Our broadband is with Zen", "We switched broadband to Sky", "Who is our broadband with?", "Sky"),
        ("Leo's teacher is Mrs Okafor", "Leo has a new teacher, Mr Hall", "Who is Leo's teacher?", "Hall"),
        ("Sam has my drill", "Tom has my drill now", "Who has my drill?", "Tom"),
        ("The tv remote is in the drawer", "I moved the remote to the shelf", "Where is the tv remote?", "shelf"),
        ("Pia's email is pia@a.example", "Pia has a new email: pia@b.example", "What's Pia's email?", "@b"),
        ("My parking spot is B17", "I've been moved to parking spot C4", "What's my parking spot?", "C4"),
        ("My day rate is 300", "I've put my day rate up to 340", "What's my day rate?", "340"),
        ("mum lives in Hull", "mum's moved to York", "Where does mum live?", "York"),
        ("My doctor is Dr Shah", "Dr Shah retired, my doctor is Dr Wu now", "Who is my doctor?", "Wu"),
        ("The plumber is Joe", "no, his name is Jim", "Who is the plumber?", "Jim"),
        ("My desk is 4B", "wait, 4C", "What's my desk?", "4C"),
        ("rent is $1,865", "ugh rent went up, its $1,940 now", "How much is the rent?", "1,940"),
        ("my barber is Deshawn", "switched barbers, its Yusuf now", "Who is my barber?", "Yusuf"),
        ("trivia night is at the Anchor", "trivia moved to Finnegan's Wake", "Where is trivia?", "Finnegan"),
    ],
)
def test_a_changed_fact_answers_and_shows_the_old_one(context, old, new, question, value):
    tell(context, "My bike is blue", old, new)
    card = questions.answer_from_notes(context, question).card
    assert value in card.headline
    assert old in [item.title for item in card.items]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("My sister lives in Porto", "My sister is now a nurse"),
        ("Anna's house number is 12", "Anna's new number is 555 0199"),
        ("Tom's number is 555 0101", "Anna's new number is 555 0199"),
        ("The front door code is 1111", "The back door code is now 2222"),
        ("Anna's locker is 14", "My locker is now 20"),
        ("Sam has my drill", "Tom has my ladder now"),
        ("rent is $1,865", "the gas bill went up, its $90 now"),
        ("my barber is Deshawn", "switched dentists, its Yusuf now"),
        ("trivia night is at the Anchor", "poker night moved to Finnegan's Wake"),
        ("yoga is at the Old Mill", "yoga moved to 7pm"),
        ("my dentist is Dr Patel", "my dentist moved to Mill Road"),
        ("The left tyre takes 30 psi", "The right tyre is 32 psi now"),
        ("Pia's email is pia@a.example", "Bo has a new email: bo@b.example"),
    ],
)
def test_news_about_something_else_replaces_nothing(context, old, new):
    assert not tell(context, old, new).items


def test_news_that_fits_two_facts_replaces_neither_and_is_given_first(context):
    card = tell(context, "The shed key is on the hook", "The spare key is under the mat", "the key is with Tom now")
    assert not card.items
    answer = questions.answer_from_notes(context, "Where is the spare key?").card
    assert [item.title for item in answer.items[:2]] == ["the key is with Tom now", "The spare key is under the mat"]


@pytest.mark.parametrize(
    ("remark", "is_news"),
    [
        ("heard the cleaner is coming Fridays now", True),
        ("the cleaner is so thorough now", False),
        ("I wish the cleaner came on Fridays instead", False),
    ],
)
def test_a_later_remark_with_another_value_is_given_before_the_note(context, say, remark, is_news):
    tell(context, "the cleaner comes on Tuesdays")
    say(remark)
    titles = [item.title for item in say("When does the cleaner come?").items]
    assert (titles[0] == remark) is is_news
    assert "the cleaner comes on Tuesdays" in titles


def test_a_correction_with_nothing_before_it_is_asked_about(context):
    assert tell(context, "No, it is 9912").kind == "clarify"


@pytest.mark.parametrize(
    ("question", "value"),
    [("the combo for my bike", "4821"), ("guest needs to get on the internet", "fern")],
)
def test_other_words_find_the_fact(context, real_embedder, run_jobs, question, value):
    tell(context, "My bike lock code is 4821", "The wifi password is fern88", "My bike is blue")
    run_jobs()
    assert value in headline(context, question)


@pytest.mark.parametrize(
    "question",
    ["What colour is my car?", "How old is my bike?", "What's Tom's birthday?", "What's my favourite colour?"],
)
def test_a_near_miss_gets_no_answer_on_any_model(context, real_embedder, run_jobs, question):
    tell(context, "My bike is blue", "My car is a Honda", "Anna's birthday is 3 May", "Hana's favourite colour is teal")
    run_jobs()
    assert questions.answer_from_notes(context, question).card.kind == "unknown"
