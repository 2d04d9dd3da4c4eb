"""A face that a player has explained once is known from then on, and nothing else is taken for it."""

from dataclasses import replace

import numpy as np
import pytest

from tray.vision.reading import SIGNATURE_PX, Doubt, Reading
from tray.vision.teaching.taught import MOST_TAUGHT, TaughtFace, as_taught, with_answer
from vision_models.training.render.bodies import numeral_die, of_the_same_set, plain_die, with_logo
from vision_models.training.render.clutter import coin
from vision_models.training.render.lettering import crest
from vision_models.training.render.lighting import Lamp, Lighting

BLUE = "#1c48b8", "#f4f4f4"
CRESTED = with_logo(plain_die(*BLUE), 6, crest())
NUMBERED = numeral_die(*BLUE)


def spread(models_and_faces):
    return [
        model.lying(32 * n - 96, 50 - n % 3 * 50, face, yaw=0.9 * n + 0.2)
        for n, (model, face) in enumerate(models_and_faces)
    ]


def sure_faces(reading, taught):
    return [die.face for die in sorted(as_taught(reading, taught).dice, key=lambda die: die.x) if die.sure]


@pytest.fixture(scope="module")
def logo(read):
    [thing] = read([CRESTED.lying(20, -10, 6, 0.4)]).things
    return TaughtFace(6, thing.signature)


def read_in_doubt(read, bodies):
    """By a reader that is sure of no face."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tray.vision.verdicts.doubts._two_agree", lambda _: False)
        patch.setattr("tray.vision.verdicts.doubts._trouble", lambda *_: None)
        return read(bodies)


@pytest.fixture(scope="module")
def all_numerals(read):
    things = read_in_doubt(
        read, [NUMBERED.lying(30 * face - 105, 0, face, yaw=face) for face in range(1, 7)]
    ).things
    return [TaughtFace(face, thing.signature) for face, thing in enumerate(things, 1)]


@pytest.mark.parametrize(
    "light",
    [{}, {"gain": (0.3, 0.48, 0.65)}, {"lighting": Lighting(0.3, (Lamp(0.5, 0.9, 0.9, 0.3),))}],
    ids=["as taught", "halved and warm", "side light"],
)
def test_a_logo_is_known_at_any_rotation_and_in_changed_light(read, logo, light):
    reading = read(spread([(CRESTED, 6)] * 7), **light)
    assert sure_faces(reading, []) == []
    assert sure_faces(reading, [logo]) == [6] * 7
    assert as_taught(reading, [logo]).sure


def test_another_logo_or_another_colour_of_die_is_not_taken_for_it(read, logo):
    others = [with_logo(plain_die(*BLUE), 6, crest(tips)) for tips in (3, 4, 6, 7)]
    reading = read(
        spread((each, 6) for each in [*others, with_logo(plain_die("#c01818", "#f4f4f4"), 6, crest())])
    )
    assert (len(reading.things), sure_faces(reading, [logo])) == (5, [])


def test_a_confirmed_numeral_is_known_and_is_taken_for_no_other(read, all_numerals):
    reading = read_in_doubt(read, spread((NUMBERED, face) for face in (3, 1, 6, 2, 5, 4)))
    assert sure_faces(reading, all_numerals) == [3, 1, 6, 2, 5, 4]
    assert [sure_faces(reading, [each]) for each in all_numerals] == [[face] for face in range(1, 7)]


@pytest.mark.parametrize("faces", [8, 10, 12, 20])
def test_another_shape_of_die_with_the_same_numerals_is_never_a_d6(read, all_numerals, faces):
    reading = read(spread((of_the_same_set(NUMBERED, faces), face) for face in range(1, 7)))
    assert reading.things
    assert sure_faces(reading, all_numerals) == []


def test_a_coin_or_a_d20_cannot_be_taught(read):
    strays = [(coin(np.random.default_rng(5)), 1), (of_the_same_set(NUMBERED, 20), 3)]
    assert {each.signature for each in read(spread(strays)).things} == {None}


def test_a_taught_face_that_is_cocked_is_in_doubt(read, logo):
    bodies = [body.leaning(1.3 * n, 0.55) for n, body in enumerate(spread([(CRESTED, 6)] * 7))]
    reading = read(bodies)
    assert (sure_faces(reading, [logo]), as_taught(reading, [logo]).sure) == ([], False)


def test_pips_that_are_sure_are_never_held_against_what_was_taught(read, logo):
    reading = read(spread((CRESTED, face) for face in range(1, 6)))
    assert {die.signature for die in reading.dice} == {None}
    assert as_taught(reading, [logo]) == reading


@pytest.fixture(scope="module")
def doubted(read):
    """Two throws of each face."""
    bodies = [plain_die(*BLUE).lying(30 * n - 105, y, n, yaw=n + y) for n in range(1, 7) for y in (-40, 40)]
    dice = read_in_doubt(read, bodies).dice
    assert {die.doubt for die in dice} == {Doubt.UNCLEAR}
    return {face: [die for die in dice if die.face == face] for face in range(1, 7)}


@pytest.mark.parametrize("face", range(3, 7))
def test_confirmed_pips_lift_the_doubt_from_that_face_and_from_no_other(doubted, face):
    confirmed = [TaughtFace(face, doubted[face][0].signature)]
    # The reader is made to guess the confirmed face, whichever really shows.
    guesses = {shown: Reading((replace(dice[1], face=face),)) for shown, dice in doubted.items()}
    assert [shown for shown, guess in guesses.items() if as_taught(guess, confirmed).sure] == [face]


def test_an_answer_against_the_readers_count_of_pips_is_never_sure(doubted):
    [die] = as_taught(Reading((doubted[4][1],)), [TaughtFace(5, doubted[4][0].signature)]).dice
    assert (die.face, die.doubt) == (5, Doubt.UNCLEAR)


def test_a_new_answer_replaces_the_old_and_two_that_differ_are_a_doubt(read, logo):
    reading, mistaken = read([CRESTED.lying(-60, 40, 6, 2.5)]), replace(logo, face=1)
    right = TaughtFace(6, reading.things[0].signature)
    assert with_answer([mistaken], right) == (right,)
    assert [die.doubt for die in as_taught(reading, [mistaken, right]).dice] == [Doubt.UNCLEAR]


def test_the_oldest_is_forgotten_past_the_limit(logo):
    rng = np.random.default_rng(0)
    noise = [replace(logo.signature, pixels=rng.bytes(SIGNATURE_PX**2 * 3)) for _ in range(MOST_TAUGHT)]
    full = [TaughtFace(1, each) for each in noise]
    assert with_answer(full, logo) == (*full[1:], logo)
