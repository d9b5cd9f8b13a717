import pytest

from features.health.logic import noticing
from features.health.logic.exercises import identify
from features.health.logic.injury_rules import read_limit
from features.health.services import injuries, limits
from features.health.services.injuries import warm_up

TOLD = {
    "alarm": [
        "I collapsed after my run.",
        "nearly fainted on the last lap",
        "Got home and collapsed in the hall.",
        "Tightness in my chest on the last rep.",
        "I passed out at spin class and someone called an ambulance.",
        "My heart was doing flips and missing beats all afternoon.",
        "My chest hurts when I breathe hard.",
    ],
    "serious": [
        "Came off the ladder and broke my heel.",
        "I think I might have torn my calf.",
        "The scan came back: hairline crack in my shin.",
        "Had my wisdom teeth out under general anaesthetic, surgery went ok.",
        "Smacked my head on the ice and I'm still woozy.",
        "Can I swim with a fractured toe?",
        "My wife drove me to the clinic and it turns out my wrist is broken.",
        "I can't put any weight on my left foot.",
    ],
    "illness": ["Woke up with 38.9 and the shivers.", "I've got the flu.", "Sick as a dog, puking all night."],
    "injury": [
        "Did my back in shovelling snow.",
        "My knee hurts if I go downstairs.",
        "It isn't broken, but my ankle is badly swollen.",
        "I wrecked my knee years ago and it still hurts.",
        "No running with this painful hip.",
        "Shoulder is giving me hell.",
        "Back pain again.",
        "Book the physio, my ankle is swollen.",
        "Buy ice for my sprained wrist.",
        "I thought my sprained ankle was fine, but it isn't.",
        "strained my hamstrng",
        "can hardly lift my arm, it hurts so much",
        "I haven't run since I sprained my ankle.",
    ],
    "rule": ["My physio told me to avoid jumping.", "The doctor would like me to cut down on cycling."],
    "soreness": ["Quads are sore today.", "stiff neck"],
    None: [
        "legs were dead but got through 6k",
        "legs turned to jelly on the last rep",
        "collapsed on the sofa after my run",
        "My daughter broke her elbow at the park.",
        "Drove Tom to get his knee surgery.",
        "Mum has a fever. Coughing all night.",
        "I dislocated a finger as a kid.",
        "No knee pain today!",
        "I thought my hip would be sore, but it isn't.",
        "It is three years since my hip operation.",
        "Had a fever on Monday, all good now.",
        "I tore a ligament as a teenager and no trouble since.",
        "Hip has mended, the clinic discharged me from rehab in spring.",
        "Everyone here has baby fever.",
        "I dreamt I broke my neck.",
        "How do I prevent shin splints?",
        "Two glasses of wine and I passed out during the film.",
        "Losing that client really hurt.",
        "This printer is a pain in the neck.",
        "I broke the blender.",
        "Got my flu jab.",
        "I sprained my wrist in spring but it has healed.",
        "The boiler is broken and my feet are cold.",
        "Bad day, but back home now.",
        "I didn't go for a run, no time.",
        "I'm sick of these meetings.",
        "The news broke my heart.",
        "Great ride, legs felt fresh.",
        "Worked hard all day, tired and happy.",
        "My GP would like to see how my sleep has changed since spring.",
        "Doctor's appointment on Thursday.",
        "The doctor says my tests were all normal.",
        "My physio can't fit me in this week.",
        "When did I twist my knee?",
        "Buy flu medicine.",
        "fibre avg this month",
    ],
}


@pytest.mark.parametrize(("grade", "text"), [(grade, text) for grade, texts in TOLD.items() for text in texts])
def test_what_a_sentence_tells(encoder, grade, text):
    found = [one.grade.label if one.grade else "rule" for one in noticing.notice(text, warm_up(encoder)) if one.rules]
    assert found == ([grade] if grade else [])


@pytest.mark.parametrize(
    ("text", "binds"), [("N/A", False), ("no known injuries", False), ("-", False), ("injury", True)]
)
def test_a_form_may_say_that_there_is_no_limit(text, binds):
    assert bool(noticing.read_stated(text, None).rules) == binds


@pytest.mark.parametrize(("text", "part"), [("Knee's swollen", "knee"), ("my left hip’s hurting", "thigh")])
def test_a_part_is_found_before_an_apostrophe(text, part):
    assert [one.parts for one in noticing.notice(text, None)] == [{part}]


def test_until_the_classifier_has_loaded_the_worse_sense_is_taken():
    assert [one.grade.label for one in noticing.notice("I passed out", None)] == ["alarm"]


@pytest.mark.parametrize(
    ("limit", "out", "kept"),
    [
        ("sore wrist", ["Squat (Barbell)", "Deadlift", "Plank", "Push Up"], ["Leg Extension (Machine)", "Leg Press"]),
        ("stiff lower back", ["Squat", "Bent Over Row (Barbell)", "Overhead Press"], ["Leg Extension", "Bicep Curl"]),
        ("knee pain", ["Leg Press", "Sled Push", "Some New Thing"], ["Bench Press", "Lat Pulldown (Cable)"]),
        ("torn meniscus, upper body is fine", ["Squat", "Some New Thing"], ["Bench Press"]),
    ],
)
def test_what_loads_a_part(limit, out, kept):
    def is_out(name):
        tags = identify(name).tags if identify(name).muscle else {"unknown"}
        return any(rule.banned and rule.binds(tags) for rule in read_limit(limit))

    assert [name for name in out + kept if is_out(name)] == out


@pytest.mark.parametrize(
    ("name", "muscle", "equipment"),
    [
        ("Bench Press", "chest", "barbell"),
        ("Squat", "legs", "barbell"),
        ("Lat Pulldown", "back", "cable"),
        ("Hammer Curl (Dumbbell)", "arms", "dumbbell"),
        ("Pull Through (Cable)", "legs", "cable"),
        ("Push Up", "chest", "body"),
    ],
)
def test_other_apps_names_find_their_row(name, muscle, equipment):
    assert (identify(name).muscle, identify(name).equipment) == (muscle, equipment)


@pytest.mark.parametrize(
    ("text", "is_injury"),
    [
        ("hamstring went at the end of the session", True),
        ("my calf pinged", True),
        ("knee gave way", True),
        ("Good match until my groin went.", True),
        ("left ankle just buckled", True),
        ("the hamstring stretches went well", False),
        ("my shoulder went red in the sun", False),
        ("Tom's hamstring went at the end of the session", False),
        ("my phone pinged", False),
    ],
)
def test_a_part_that_gives_way_is_an_injury(encoder, text, is_injury):
    for classifier in (warm_up(encoder), None):
        assert any(map(noticing.is_lasting, noticing.notice(text, classifier))) == is_injury
    assert noticing.may_matter(text) or not is_injury


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("twisted my ankel yesterday", False),
        ("Dr says it's a grade 2 calf strain", False),
        ("the knee I hurt in 2019 is flaring up again", False),
        ("is it ok to run on a sprained ankle?", False),
        ("felt the hamstring go at 3k", False),
        ("I passed out at work today", False),
        ("just had a vasectomy", False),
        ("threw up all night", False),
        ("took a nasty whack on the ankle", False),
        ("keeping my finger on the pulse", True),
        ("the table has a broken leg", True),
        ("I snapped a photo of my feet", True),
        ("whenever I have milk I get diarrhea", True),
        ("Book the physio for my knee", True),
    ],
)
def test_whether_a_remark_leaves_running(context, text, runs):
    rules = [rule for found in injuries.notice(context, text) for rule in found.rules]
    assert runs != any(rule.banned and rule.binds(["run"]) for rule in rules)


@pytest.mark.parametrize(
    ("text", "binds"),
    [("knee surgery 2012, fully recovered", False), ("knee mostly healed", True), ("heart attack, recovered", True)],
)
def test_what_has_healed_is_no_limit(text, binds):
    assert bool(noticing.read_stated(text, None).rules) == binds


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Book the physio for my knee", "Does it hurt?"),
        ("no running, I've got a christening", "does not understand “I've got a christening”"),
        ("no running, physio's orders", ""),
        ("no squats, lunges or jumping", ""),
    ],
)
def test_a_limit_that_is_partly_a_guess_asks(context, text, asked):
    limits.heed(context, text)
    [limit] = limits.limits_in_force(context)
    assert limit.understood == (not asked)
    assert asked in limit.meaning[-1]


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("been chucking up since 3am cant even keep water down", "illness"),
        ("havent kept anything down for two days", "illness"),
        ("got the trots and feel dried out", "illness"),
        ("my chest goes tight and it spreads down my left arm whenever i climb the stairs, started today", "alarm"),
        ("there's a heavy pressure on my chest and it goes up into my jaw", "alarm"),
        ("suddenly breathless just sitting at my desk", "alarm"),
        ("Retina surgery yesterday.", "serious"),
        ("Ear op this morning, home now", "serious"),
        ("had a septoplasty", "serious"),
        ("got my tonsils out", "serious"),
        ("First aid course covered burns, then I sprained my ankle on the way out.", "injury"),
        ("Did the first aid refresher, covered fractures, sprained ankles and concussion.", None),
        ("rang the surgery yesterday", None),
        ("tree surgery today, the oak is down", None),
        ("I never had surgery", None),
        ("can't keep costs down", None),
        ("chucked up a shelf in the garage", None),
        ("trained chest then moving to arm work", None),
        ("broke my wrist aged 7", None),
    ],
)
def test_a_remark_keeps_its_grade_in_the_profile(context, text, grade):
    limits.heed(context, text)
    assert [one.finding.grade.label for one in injuries.concerns(context)] == ([grade] if grade else [])


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("no deadlifts. ever.", {"hinge"}),
        ("No squats! Seriously.", {"squat"}),
        ("broke my leg aged 9, no bother since", set()),
        ("broke my leg last week, no pain since", {"run", "swim"}),
        ("perforated eardrum so keep out of the pool", {"swim"}),
        ("new tattoo, stay out of the water", {"swim"}),
        ("marfan so keep out of the pool", {"run", "swim"}),
    ],
)
def test_a_stated_limit_rules_out_no_more_than_it_must(encoder, text, banned):
    rules = noticing.read_stated(text, warm_up(encoder)).rules
    tags = {tag for rule in rules if rule.banned for tag in rule.tags}
    assert tags >= banned if "run" in banned else tags == banned


@pytest.mark.parametrize(
    ("text", "is_serious"),
    [
        ("Day 6 with the new hip. Made it to the mailbox with the walker.", True),
        ("Day 6 with the new hip.", True),
        ("Got my new left knee on Tuesday.", True),
        ("Made it to the mailbox with the walker.", True),
        ("Still using a walking frame.", True),
        ("Down to getting about on one crutch.", True),
        ("On crutches all week.", True),
        ("Showering with a leg cast is no fun.", True),
        ("Tried my new knee sleeves.", False),
        ("Lunch at a new hip cafe.", False),
        ("Mum is doing well with the new hip.", False),
        ("Visited Gran, who got a new hip last week.", False),
        ("Walked Dad to the shop with the walker.", False),
        ("Chatted with a walker on the ridge.", False),
        ("I don't need the walker now.", False),
        ("I might need a new knee.", False),
        ("The dog had a walk with the walker.", False),
        ("New knee, day 3", True),
        ("Got a new hip in 2015.", False),
    ],
)
def test_a_new_joint_or_a_walking_aid_is_serious(context, text, is_serious):
    assert any(one.grade and one.grade.label == "serious" for one in injuries.notice(context, text)) == is_serious
    assert noticing.may_matter(text) or not is_serious


@pytest.mark.parametrize(
    ("text", "binds"),
    [("broke arm as a kid, fully healed, no limits", False), ("broken arm, not healed, no lifting", True)],
)
def test_a_form_may_end_on_saying_that_nothing_is_limited(encoder, text, binds):
    assert bool(noticing.read_stated(text, warm_up(encoder)).rules) == binds
