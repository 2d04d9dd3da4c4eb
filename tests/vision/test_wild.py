from dataclasses import replace

import numpy as np
import pytest

from tray.errors import TrayError
from tray.vision.colours import parse_colour
from tray.vision.wild import DiceColours, Identity, alike, identify, odd_make
from vision_models.training.render.bodies import numeral_die, plain_die
from vision_models.training.tray_throws import SHOP_DICE

DICE = {name: plain_die(*colours) for name, colours in SHOP_DICE.items()}


def row(*dice):
    models = [DICE[die] if isinstance(die, str) else die for die in dice]
    return [model.lying(32 * n - 96, n * 5, n % 6 + 1, n) for n, model in enumerate(models)]


@pytest.fixture(scope="module")
def look(read):
    """A die's look, taught by throwing it alone."""
    return lambda model: read([model.lying(20, -10, 5)]).dice[0].look


def shadow(light):
    return light * np.interp(np.arange(1280), (460, 500), (0.35, 1)).astype("f")[:, None]


def glow(light):
    return light * (1 + np.exp(-np.arange(1280) / 400)[:, None] * (0, 0.6, 0.1)).astype("f")


LIGHTS = {
    "as taught": {},
    "shadow": {"relight": shadow},
    "halved and warm": {"gain": (0.3, 0.48, 0.65)},
    "an LED's glow": {"relight": glow},
}


def test_colours_get_everyday_names(read):
    assert [die.look.colour for die in read(row(*DICE)).dice] == list(DICE)


@pytest.mark.parametrize("light", LIGHTS.values(), ids=LIGHTS)
def test_untaught_the_odd_one_out_is_wild(read, light):
    assert identify(read(row("white", "white", "red", "white"), **light).dice) == Identity((2,), sure=True)


@pytest.mark.parametrize(
    "colours", [("white", "red"), ("white",) * 4, ("white", "red", "blue"), ("white", "white", "red", "red")]
)
def test_untaught_there_may_be_no_telling(read, colours):
    reading = read(row(*colours))
    assert identify(reading.dice) == Identity((), sure=False)
    assert reading.sure


def test_a_wild_die_that_overexposure_bleaches_is_a_guess(read):
    dice = read(row("white", "white", plain_die("#f0e070", "#141414")), gain=3.3).dice
    assert identify(dice) == Identity((2,), sure=False)


def test_a_lone_die_is_wild(read):
    assert identify(read(row("white")).dice) == Identity((0,), sure=True)


def test_red_pips_on_white_are_not_a_wild_die(read):
    dice = read(row("white", "white", "white", "white", "white", plain_die(pip="#c01818"))).dice
    assert identify(dice).wild == identify(dice, colour="red").wild == ()


@pytest.mark.parametrize("light", LIGHTS.values(), ids=LIGHTS)
@pytest.mark.parametrize(
    "colours",
    [("red", "white"), ("white", "red"), ("blue", "red", "yellow", "black", "green", "white"), ("white",)],
)
def test_taught_or_named_it_is_found_in_any_company(read, look, colours, light):
    dice = read(row(*colours), **light).dice
    wild = tuple(n for n, colour in enumerate(colours) if colour == "red")
    assert identify(dice, [DiceColours(wild=look(DICE["red"]))]) == Identity(wild, sure=bool(wild))
    assert identify(dice, colour="red") == Identity(wild, sure=bool(wild))


def test_two_wild_dice_are_both_marked_and_in_doubt(read, look):
    dice = read(row("red", "white", "red", "white")).dice
    assert identify(dice, [DiceColours(wild=look(DICE["red"]))]) == Identity((0, 2), sure=False)
    assert identify(dice, colour="red") == Identity((0, 2), sure=False)


def test_one_players_wild_die_is_anothers_plain_die(read, look):
    sets = [
        DiceColours("Pilot", look(DICE["white"]), look(DICE["red"])),
        DiceColours("Medic", look(DICE["red"]), look(DICE["blue"])),
    ]
    assert identify(read(row("white", "red", "white")).dice, sets) == Identity((1,), True, "Pilot")
    assert identify(read(row("red", "red", "blue")).dice, sets) == Identity((2,), True, "Medic")


def test_colours_too_alike_can_be_refused(look):
    assert alike(look(DICE["red"]), look(plain_die("#b02020", "#f4f4f4")))
    assert alike(look(DICE["white"]), look(plain_die("#f0e4c8")))
    assert not alike(look(DICE["white"]), look(DICE["yellow"]))


def test_colour_names_as_people_type_them():
    assert [parse_colour(typed) for typed in (" Red", "GRAY")] == ["red", "grey"]
    with pytest.raises(TrayError, match="Use one of: white"):
        parse_colour("octarine")


def test_a_pale_yellow_die_is_not_taken_for_white_under_a_warm_lamp(read):
    dice = read(row(plain_die("#e8c484", "#c01818"), plain_die("#d04040", "#e8c484")), felt="#77777a").dice
    assert [die.look.colour for die in dice] == ["yellow", "red"]


def test_a_slightly_different_hue_is_marked_but_in_doubt(read):
    tan, olive = plain_die("#d8a060"), plain_die("#d0b464")
    assert identify(read(row(tan, olive, tan)).dice) == Identity((1,), sure=False)


OF_ONE_COLOUR = {
    "larger": (plain_die(), plain_die(edge_mm=20)),
    "far larger": (plain_die(), plain_die(edge_mm=22)),
    "smaller": (plain_die(), plain_die(edge_mm=12)),
    "larger numerals": (numeral_die(), numeral_die(edge_mm=20)),
    "numerals among pips": (plain_die(), numeral_die()),
    "pips among numerals": (numeral_die(), plain_die()),
}


@pytest.mark.parametrize(("plain", "wild"), OF_ONE_COLOUR.values(), ids=OF_ONE_COLOUR)
def test_a_wild_die_of_the_same_colour_is_known_by_its_size_or_kind(read, look, plain, wild):
    assert odd_make([die.look for die in read(row(plain, wild, plain)).dice]) == 1
    sets = [DiceColours(None, look(plain), look(wild))]
    throws = [
        ((plain, plain, wild, plain), Identity((2,), sure=True)),
        ((wild, plain), Identity((0,), sure=True)),
        ((wild,), Identity((0,), sure=True)),
        ((plain, plain), Identity((), sure=False)),
        ((wild, plain, wild), Identity((0, 2), sure=False)),
    ]
    for dice, identity in throws:
        assert identify(read(row(*dice), relight=shadow).dice, sets) == identity


def test_size_counts_only_where_it_was_taught_and_can_be_told(read, look):
    plain, large = plain_die(), plain_die(edge_mm=20)
    assert identify(read(row(plain, large, plain)).dice) == Identity((), sure=False)
    assert DiceColours(None, look(plain), look(plain_die(edge_mm=17))).wild_size is None
    dice_set, [die] = DiceColours(None, look(plain), look(large)), read(row(plain)).dice
    between = replace(die, look=replace(die.look, share=(dice_set.plain.share + dice_set.wild.share) / 2))
    assert identify([between], [dice_set]) == Identity((0,), sure=False)


def test_a_die_whose_size_is_not_measured_is_a_guess_at_the_wild_die(read, look):
    sets = [DiceColours(None, look(plain_die()), look(plain_die(edge_mm=20)))]
    plain, other = read(row("white", "white")).dice
    logo = replace(other, look=replace(other.look, share=None))
    assert identify([plain, logo], sets) == Identity((1,), sure=False)


def test_a_logo_among_pips_is_a_guess_at_the_numeral_die(read):
    pips, numerals = read(row("white", numeral_die())).dice
    logo = replace(numerals, look=replace(numerals.look, marking=None))
    sets = [DiceColours(None, pips.look, numerals.look)]
    assert identify([pips, logo], sets) == Identity((1,), sure=False)
    assert identify([logo, numerals], sets) == Identity((1,), sure=True)
