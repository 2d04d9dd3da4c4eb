"""Common tasks, finding goods, and the tables that need no sheet."""

import pytest

from tray.table.model.errors import Invalid
from tray.table.seat import Seat


@pytest.mark.parametrize(
    ("errand", "title", "dn"),
    [
        ("lie", "Lie: Con", 15),
        ("persuade", "Persuade: Charm", 15),
        ("give_orders", "Give orders: Command", 10),
        ("word_on_the_street", "Word on the street: Streetwise", 10),
        ("illicit_goods", "Illicit goods: Streetwise", 15),
        ("escape_manacles", "Escape manacles: Sleight of Hand", 20),
        ("see_through_illusion", "See through illusion: Investigate", 20),
    ],
)
def test_a_common_task_gives_the_dn_and_the_best_skill_for_it(game, eve, officer, errand, title, dn):
    game.set(eve, codes={"streetwise": "1D", "sleight_of_hand": "1D"})
    game.play(who=eve)
    game.pick("errand", errand)
    roll = game.pick("targets", officer)
    assert (roll.kind, roll.title, roll.dn) == ("check", title, dn)


def test_the_gm_adjusts_a_common_task(game, eve):
    roll = game.play(who=eve, errand="Word on the street", skill="charm", dn=15)
    assert (roll.title, roll.dn) == ("Word on the street: Charm", 15)
    with pytest.raises(Invalid, match="no common task called 'juggle'"):
        game.play(errand="juggle")


@pytest.mark.parametrize(
    ("goods", "dn", "times"),
    [
        ("overabundant", 5, 0.5),
        ("abundant", 10, 1),
        ("obtainable", 15, 2),
        ("scarce", 20, 3),
        ("rare", 25, 4),
        ("extremely_rare", 30, 5),
    ],
)
def test_the_rarer_the_goods_the_harder_and_dearer(game, eve, goods, dn, times):
    found, missed = (game.play(who=eve, errand=f"{goods}_goods", total=total) for total in (dn, dn - 1))
    assert (found.notes, missed.notes) == ((f"Found, at {times} × the usual price",), ())


def test_special_ammunition_is_ten_harder_to_find(game, eve):
    assert game.play(who=eve, errand="overabundant_goods", tags=["special_ammunition"]).dn == 15


def test_a_hidden_dn_is_not_betrayed_by_how_rare_the_goods_are(game, eve):
    roll = game.play(who=eve, errand="scarce_goods", secrecy="dn", total=22)
    assert "scarce" in repr(roll) and "scarce" not in repr(game.roll(roll.id, Seat("player", eve))).lower()


def test_the_wild_die_is_the_tens_of_a_d66(game):
    game.play(kind="d66")
    assert game.dice(2, 4).total == 42


@pytest.mark.parametrize(
    ("table", "face", "row"), [("build", 1, "Slight"), ("build", 4, "Average"), ("d3", 3, "2")]
)
def test_a_die_picks_a_row(game, table, face, row):
    game.play(topic=table)
    assert game.dice(face).headline == row


@pytest.mark.parametrize(
    ("ones", "tens", "quirk"), [(1, 1, "Impulsive"), (2, 4, "Suspicious"), (6, 6, "Vindictive")]
)
def test_a_d66_picks_a_quirk(game, ones, tens, quirk):
    game.play(kind="table", topic="quirk")
    assert game.dice(ones, tens).headline == quirk
