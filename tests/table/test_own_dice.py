"""Dice that a player types, or photographs, away from the tray."""

import csv
import io

import pytest

from tests.table.evening import ADA, RED, die
from tray.bridges.discord import embeds
from tray.records import export, history
from tray.table.model.errors import Conflict, Forbidden, Invalid, NotFound
from tray.table.seat import GM, PUBLIC, Seat
from tray.throws.throw import DetectedThrow


@pytest.fixture
def phone(game, ada):
    game.do("scene", own_dice=True)
    return Seat("player", ada)


@pytest.fixture
def ben(game):
    return game.add(ADA, name="Ben")


def typed(game, seat, *faces, wild=None, roll=None):
    return game.roll(game.do("throw", seat, faces=faces, wild=wild, roll=roll).roll)


def photographed(game, seat, picture, owner=None):
    throw = DetectedThrow(0, 0, (die(2), die(3, 1), die(4, 2, RED)), (2,), True, owner)
    return game.roll(game.table.land(throw, picture, seat=seat).entry.roll)


def test_they_are_refused_until_the_gm_allows_them_and_from_a_watcher_always(game, ada, picture):
    for give in (lambda seat: typed(game, seat, 3), lambda seat: photographed(game, seat, picture)):
        with pytest.raises(Forbidden, match="allow your own dice"):
            give(Seat("player", ada))
    game.do("scene", own_dice=True)
    assert game.view(PUBLIC).campaign.own_dice
    with pytest.raises(Forbidden):
        typed(game, PUBLIC, 3)
    with pytest.raises(Forbidden):
        game.do("generate", Seat("player", ada), dice=3)
    assert game.view().rolls == ()


def test_they_pass_over_the_roll_that_the_gm_has_just_prepared_for_another(game, phone, ben):
    mine = game.do("label", phone, set={"skill": "dex"}).roll
    his = game.prepare(who=ben, skill="dex")
    assert [each.id for each in game.view(phone).awaited] == [mine]
    assert typed(game, phone, 2, 3, wild=4).id == mine
    fresh = typed(game, phone, 2, 3, wild=5)
    assert (fresh.who.name, fresh.total, fresh.whose, game.next.id) == ("Ada", 10, None, his)
    assert game.throw(1, 1, wild=2).id == his


def test_a_roll_of_nobody_in_particular_is_not_theirs(game, phone):
    anyones = game.prepare(dn=10)
    assert typed(game, phone, 2, wild=3).id != anyones == game.next.id


def test_a_player_cannot_name_anothers_roll_a_finished_one_or_a_secret_one(game, ada, phone, ben):
    finished = typed(game, phone, 2, wild=3).id
    his = game.prepare(who=ben, skill="dex")
    for roll in (finished, his):
        with pytest.raises(Conflict, match="no dice of yours"):
            typed(game, phone, 6, 6, wild=5, roll=roll)
    game.do("discard", roll=his)
    secret = game.prepare(who=ada, skill="dex", secrecy="all")
    with pytest.raises(NotFound):
        typed(game, phone, 6, 6, wild=5, roll=secret)


def test_a_secret_that_waits_neither_takes_them_nor_is_ended_by_them(game, ada, phone):
    secret = game.prepare(who=ada, skill="dex", secrecy="all")
    assert game.view(phone).awaited == ()
    own = typed(game, phone, 2, 3, wild=4)
    assert [each.id for each in game.view(PUBLIC).rolls] == [own.id]
    assert game.throw(5, 5, wild=5).id == secret


def test_a_whole_attack_with_an_explosion_is_thrown_from_the_phone(game, ada, guard, phone):
    game.prepare(who=ada, targets=[guard], range="short")
    attack = typed(game, phone, 2, 2, 2, wild=6)
    game.choose("explode", attack, phone)
    with pytest.raises(Invalid, match="other dice"):
        typed(game, phone, 3, wild=3, roll=attack.id)
    assert typed(game, phone, wild=5, roll=attack.id).succeeded
    damage = typed(game, phone, 3, 3, 3, wild=3)
    assert (damage.parent, game.view(phone).awaited) == (attack.id, ())
    # These would fit the guard's soak.
    assert typed(game, phone, 1, 1, wild=2).parent is None
    assert game.next.who.name == "Guard"


def test_a_second_wild_die_is_refused(game, phone):
    with pytest.raises(Invalid, match="fewer Wild Dice"):
        typed(game, phone, 2, wild=[6, 6])


def test_a_throw_that_is_taken_out_again_is_offered_to_nobody_else(game, phone, ben):
    game.do("advance", to="next_round")
    game.do("label", phone, set={"skill": "str"})
    roll = typed(game, phone, 2, wild=3)
    game.prepare(dn=10)
    game.do("move", roll=roll.id)
    [held] = game.view().held
    assert (held.who.name, held.own_dice) == ("Ada", ("typed",))
    assert {each.label.split(" · ")[0] for each in held.whose.options} == {"Ada", "Just a roll"}


def test_a_photo_is_the_senders_whoever_taught_those_colours(game, phone, ben, picture):
    game.prepare(who=ben, skill="dex")
    assert photographed(game, phone, picture, owner="Ben").who.name == "Ada"


def test_they_are_marked_everywhere_even_once_corrected(game, phone, picture):
    game.throw(1, wild=2)
    typed(game, phone, 2, wild=3)
    game.do("correct", roll=photographed(game, phone, picture).id, die=0, face=5)
    rolls = game.view(PUBLIC).rolls
    assert [each.own_dice for each in rolls] == [("photo",), ("typed",), ()]
    assert [embeds.message(each, [])["embeds"][0]["footer"]["text"].split(", ")[-1] for each in rolls] == [
        "read from the player's own photo",
        "typed by the player",
        "read by the camera",
    ]
    text = b"".join(export.export(game.table, GM, history.Filter(), "csv")).decode("utf-8-sig")
    assert [row["own_dice"] for row in csv.DictReader(io.StringIO(text))] == ["", "typed", "photo"]


def test_a_players_photo_says_nothing_of_how_fair_the_trays_dice_are(game, phone, picture):
    photographed(game, phone, picture)
    game.throw(2, wild=5)
    with game.table.reading() as journal:
        assert journal.execute("SELECT faces FROM rolls ORDER BY id").fetchall() == [("",), ("white2 red*5",)]
