"""Real dice and chits, typed in."""

from operator import add

import pytest

import firelane
from firelane import dirtside, dog, stargrunt
from firelane.dice.faces import DiceNeeded, Entered, Seeded, Wanted, name_handful, read_faces
from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Die

POT = {"R1": 2, "boom": 1}
D6, D10 = Die(6, "damage"), Die(10, "to hit")


def entered(*faces):
    return Entered(faces, Seeded(0))


@pytest.mark.parametrize(
    ("sides", "typed", "face"), [(6, " 6 ", 6), (6, 1.0, 1), (10, "0", 10), (100, "00", 100), (1_000, "1000", 1_000)]
)
def test_a_face(sides, typed, face):
    (read,) = entered(typed).dice([Die(sides, "die")])
    assert (read, type(read)) == (face, int)


@pytest.mark.parametrize(("typed", "shown"), [(0, "0"), (7, "7"), (2.5, "2.5"), (True, "true"), ("six", "'six'")])
def test_a_face_that_the_die_lacks_is_named_with_its_place(typed, shown):
    with pytest.raises(firelane.InputError, match=rf"Face 2 is {shown}, .* d6 \(damage\), .* 1 to 6"):
        entered(1, typed).dice([D10, D6])


def test_too_few_faces_names_the_rest_of_the_handful():
    with pytest.raises(
        DiceNeeded, match=r"after the 1 given.* d6 \(damage\).*: d6 \(damage\) and d10 .*Add them"
    ) as few:
        entered(3).dice([D6, D6, D6, D10])
    assert few.value.wanted == (Wanted("damage", 6), Wanted("damage", 6), Wanted("to hit", 10))
    with pytest.raises(DiceNeeded, match=r"d6 \(damage\)\. Add it,"):
        entered().dice([D6])


def test_too_few_chits_says_how_many_more_and_what_the_pot_holds():
    faces = entered(4, "R1")
    faces.dice([D6])
    with pytest.raises(DiceNeeded, match=r"after the 2 given, the next is a chit \(draw\)\. The rest.*: 1 chit") as few:
        faces.chits(POT, 3, "draw")
    assert (few.value.wanted, few.value.chits) == ((Wanted("draw", None),) * 2, ("R1", "boom"))


def test_a_handful_in_words():
    wanted = [Wanted("damage", 6), Wanted("damage", 6), Wanted("draw", None), Wanted("draw", None)]
    assert name_handful(wanted) == "2d6 (damage) and 2 chits (draw)"


def test_a_roll_asks_for_its_chits_by_their_label():
    with pytest.raises(DiceNeeded, match=r"chit \(draw\)"):
        firelane.roll(dirtside.Chits(count=1, valid="all", armour=1), dice=[])


def test_the_pot_can_be_emptied_and_no_more():
    assert entered("r1", "BOOM", "R1").chits(POT, 3, "draw") == ["R1", "boom", "R1"]
    with pytest.raises(firelane.InputError, match="only 1 boom chit,"):
        entered("boom", "boom").chits(POT, 2, "draw")


def test_too_many_faces_names_the_first_left_over():
    with pytest.raises(firelane.InputError, match=r"3 were given.* uses 1\..* is 5\."):
        firelane.roll(stargrunt.Reaction(quality="green", leadership=1), dice=[4, 5, 6])


def test_a_question_mark_takes_the_seeds_next_face():
    first, second, _ = firelane.roll(dog.Skill(), seed=7).faces
    rolled = firelane.roll(dog.Skill(), dice="?, 9; ?", seed=7)
    assert (rolled.faces, rolled.seed) == ([first, 9, second], 7)


def test_a_seed_counts_the_faces_that_it_gives():
    seeded = Seeded(1)
    seeded.dice([D6, D6])
    seeded.chits(POT, 3, "draw")
    seeded.dice([D6])
    assert seeded.taken == 6


def test_a_list_of_faces():
    assert len(read_faces([1] * 5_000)) == 5_000
    with pytest.raises(firelane.InputError, match="limit of 5,000 faces"):
        read_faces([1] * 5_001)
    with pytest.raises(firelane.InputError, match="dice: 6 is not a list"):
        read_faces(6)


def test_a_repeats_labels_end_with_it():
    roller = Roller(entered(1, 2, 3))
    roller.repeat(2, "hit", lambda dice: dice.roll(D6), max, 0)
    roller.roll(D10)
    assert [step.faces[0].label for step in Rolled(None, roller.record).steps] == [
        "hit 1 damage",
        "hit 2 damage",
        "to hit",
    ]


def test_a_draw_is_folded_into_its_start():
    assert Roller(entered("R1", "boom")).draw(POT, 2, len, add, 10, int) == 16
