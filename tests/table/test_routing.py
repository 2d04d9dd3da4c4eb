"""How a throw finds its roll, whether it comes before or after the taps."""

import msgspec
import pytest

from tests.table.evening import ADA, die, options
from tray.table.model.errors import Conflict, Forbidden
from tray.table.seat import PUBLIC, Seat
from tray.vision.reading import Doubt


@pytest.fixture
def bob(game):
    return game.add(ADA, name="Bob")


@pytest.fixture
def shot(ada, guard):
    """4D against DN 11, then 4D of damage and 3D of soak."""
    return {"who": ada, "targets": [guard], "range": "point_blank"}


@pytest.fixture
def fight(game):
    game.do("scene", round=1)


def listed(game, seat=PUBLIC):
    return [(each.kind, each.total) for each in reversed(game.view(seat).rolls)]


def whose(roll):
    return [each.label for each in roll.whose.options]


def test_damage_and_soak_thrown_before_the_answer_wait_for_it(game, guard, shot):
    game.prepare(**shot)
    attack = game.throw(3, 3, 3, wild=6)
    damage, soak = game.throw(3, 3, 3, wild=3), game.throw(3, 3, wild=3)
    assert (damage.kind, damage.total, soak.headline, soak.held) == ("damage", 12, "Wounded", True)
    assert game.sheet(guard).injury == "none"
    game.choose("bank", attack)
    assert game.sheet(guard).injury == "wounded"


def test_early_damage_follows_an_upgrade(game, guard, shot):
    game.prepare(**shot)
    attack = game.throw(3, 3, 3, wild=6)
    game.throw(3, 3, 3, wild=3)
    game.throw(3, 3, wild=3)
    game.choose("upgrade", attack)
    assert (listed(game)[1], game.sheet(guard).injury) == (("damage", 24), "incapacitated")


def test_an_answer_that_removes_an_early_step_holds_its_throws_again(game, guard, shot, fight):
    game.prepare(**shot)
    attack = game.throw(4, 4, 4, wild=1)
    thrown = [game.throw(3, 3, 3, wild=3).id, game.throw(3, 3, wild=3).id]
    game.choose("fail", attack)
    assert [(each.id, each.kind, each.flag) for each in game.view().held] == [
        (n, "check", "") for n in thrown
    ]
    assert game.sheet(guard).injury == "none"
    game.undo()
    assert (listed(game), game.view().held) == ([("attack", 13), ("damage", 12), ("soak", 9)], ())


@pytest.mark.parametrize("round_", [0, 1])
def test_an_attack_is_labelled_after_its_damage_and_soak(game, guard, shot, round_):
    game.do("scene", round=round_)
    thrown = [game.throw(4, 4, 4, wild=3), game.throw(3, 3, 3, wild=3), game.throw(3, 3, wild=3)]
    for field, value in shot.items():
        game.do("label", roll=thrown[0].id, set={field: value})
    assert [game.roll(each.id).kind for each in thrown] == ["attack", "damage", "soak"]
    assert (game.sheet(guard).injury, game.prompt, game.view().held) == ("wounded", "Throw Stamina: 3D", ())
    game.undo()
    assert (game.sheet(guard).injury, [kind for kind, _ in listed(game)][1:]) == ("none", ["check", "check"])


def test_only_the_plain_rolls_directly_after_are_routed_again(game, shot):
    attack = game.throw(4, 4, 4, wild=3)
    game.throw(*[2] * 6)
    game.throw(3, 3, 3, wild=3)
    game.do("label", roll=attack.id, set=shot)
    assert [kind for kind, _ in listed(game)] == ["attack", "check", "check"]


def test_a_throw_that_fitted_half_a_label_is_given_back(game, shot):
    attack = game.throw(6, wild=5)
    game.throw(2, wild=2)
    game.do("label", roll=attack.id, set=shot)
    assert listed(game) == [("attack", 15)]
    game.do("label", roll=attack.id, set={"tags": ["half_cover"], "dn": 30})
    assert listed(game) == [("attack", 11), ("check", 4)]


@pytest.mark.parametrize("labelled", ["before", "after"])
def test_the_wild_die_thrown_again_explodes(game, ada, labelled):
    label = {"who": ada, "dn": 15}
    if labelled == "before":
        game.prepare(**label)
    roll = game.throw(3, 4, wild=6)
    game.throw(wild=6)
    game.throw(wild=2)
    if labelled == "after":
        game.do("label", roll=roll.id, set=label)
    assert (listed(game), game.last.succeeded, game.sheet(ada).hero_points) == ([("check", 21)], True, 7)


def test_an_explosion_joined_by_hand_is_no_pool_die(game, ada):
    game.prepare(who=ada, dn=15)
    roll = game.throw(3, 4, wild=6)
    game.throw(2, wild=2)
    game.do("move", roll=game.throw(wild=4).id, to=roll.id)
    assert ([each.role for each in game.roll(roll.id).dice][-1], game.sheet(ada).hero_points) == (
        "explode",
        7,
    )


def test_another_die_does_not_explode_a_wild_die_that_still_lies_there(game, ada):
    game.prepare(who=ada, dn=15)
    roll = game.throw(3, 4, wild=6)
    assert game.throw(5, leftovers=(die(6, 2),)).id != roll.id


def test_moving_an_unasked_explosion_opens_the_choice_again(game, ada):
    game.prepare(who=ada, dn=15)
    roll = game.throw(3, 4, wild=6)
    game.press(game.throw(wild=4).actions, "split")
    assert (options(game.roll(roll.id))[0], game.sheet(ada).hero_points) == ("explode", 6)
    assert whose(game.last) == ["Ada · Explosion", "Just a roll"]


def test_a_throw_does_not_take_luckys_reroll_but_follows_the_answer(game, ada):
    game.set(ada, modifiers=["lucky"])
    game.prepare(who=ada, dn=5)
    roll = game.throw(3, wild=1)
    assert game.throw(wild=4).id != roll.id
    game.choose("reroll", roll)
    assert listed(game) == [("check", 7)]


def test_dice_that_fit_two_rolls_are_held_and_naming_one_settles_the_rest(game, guard, bob, shot, fight):
    for who in (shot["who"], bob):
        game.prepare(**shot | {"who": who})
        game.throw(4, 4, 4, wild=3)
    first, second = game.throw(1, 1, 1, wild=6), game.throw(2, 2, 2, wild=2)
    assert (first.total, first.wild, first.sure) == (9, "advantage", True)
    assert whose(first) == ["Bob · Damage", "Ada · Damage", "Just a roll"]
    assert game.roll(first.id, PUBLIC).whose.options == ()
    game.send(first.whose.options[1].command)
    assert [game.roll(each.id).who.name for each in (first, second)] == ["Ada", "Bob"]


def test_taught_dice_tell_two_rolls_apart(game, bob, shot, fight):
    for who in (shot["who"], bob):
        game.prepare(**shot | {"who": who})
        game.throw(4, 4, 4, wild=3)
    assert game.throw(2, 2, 2, wild=2, owner="Ada").kind == "damage"
    assert (game.last.who.name, game.next.who.name) == ("Ada", "Guard")


def test_two_players_soaks_are_held_if_thrown_but_follow_the_prompt_if_typed(game, ada, bob):
    game.prepare(kind="damage", total=3, targets=[ada, bob])
    assert whose(game.throw(3, wild=3)) == ["Ada · Soak", "Bob · Soak", "Just a roll"]
    assert game.roll(game.do("throw", faces=[3], wild=3).roll).who.name == "Ada"


def test_in_a_fight_a_throw_that_fits_nothing_is_held_and_blocks_nothing(game, shot, fight):
    game.prepare(**shot)
    game.throw(4, 4, 4, wild=3)
    stray = game.throw(*[2] * 6)
    assert (stray.whose.prompt, game.throw(3, 3, 3, wild=3).kind) == ("Whose dice?", "damage")
    game.prepare(code="6D")
    assert game.next.dice == ()
    game.do("advance", to="next_round")
    assert (game.view().held, game.roll(stray.id).whose, game.next.kind) == ((), None, "initiative")


def test_a_step_lasts_for_the_round(game, shot, fight):
    game.prepare(**shot)
    game.throw(4, 4, 4, wild=3)
    game.do("advance", to="end_of_fight")
    assert (game.throw(3, 3, 3, wild=3).kind, [each.kind for each in game.view().open]) == (
        "check",
        ["damage"],
    )


def test_a_held_throw_keeps_its_rethrown_cocked_die(game, shot, fight):
    attack = game.throw(4, 4, 4, wild=3)
    game.throw(3, 3, (3, Doubt.COCKED), wild=3)
    game.throw(5)
    game.do("label", roll=attack.id, set=shot)
    assert listed(game) == [("attack", 15), ("damage", 14)]


def test_a_late_die_takes_its_throw_to_the_roll_that_it_now_fits(game, ada):
    game.prepare(who=ada, dn=15)
    game.choose("explode", game.throw(3, 4, wild=6))
    game.throw(wild=5, number=9)
    late = game.throw(2, 2, wild=5, number=9)
    assert (listed(game), late.who) == ([("check", 13), ("check", 9)], None)


def test_a_tap_on_a_name_goes_to_her_step_and_a_second_to_a_new_roll(game, ada, shot):
    game.prepare(**shot)
    game.throw(4, 4, 4, wild=3)
    game.do("label", set={"who": ada})
    assert game.throw(3, 3, 3, wild=3).kind == "damage"
    game.undo()
    game.do("label", set={"who": ada})
    assert game.throw(3, 3, 3, wild=3).kind == "check"


def test_a_program_may_go_on_to_label_a_new_roll_after_the_name(game, ada, shot):
    game.prepare(**shot)
    game.throw(4, 4, 4, wild=3)
    game.do("label", set={"who": ada})
    game.do("label", set={"skill": "dex"})
    assert (game.next.who.name, game.next.code) == ("Ada", "3D")


@pytest.mark.parametrize("by_player", [False, True])
def test_a_tap_on_a_name_takes_a_step_that_waits_for_somebody(game, ada, by_player):
    game.prepare(kind="damage", code="2D")
    game.throw(3, wild=3)
    assert (game.next.kind, game.next.who) == ("soak", None)
    game.do("label", *[Seat("player", ada)] * by_player, set={"who": ada})
    assert (game.throw(4, wild=4).kind, game.last.who.name) == ("soak", "Ada")


@pytest.mark.parametrize(
    "waits_for", ["explosion", "prepared by the GM", "prepared on her phone", "anything"]
)
def test_a_players_tap_waits_its_turn_and_can_be_cancelled(game, ada, bob, waits_for):
    phone, hers = Seat("player", bob), Seat("player", ada)
    if waits_for == "explosion":
        game.prepare(who=ada, dn=15)
        game.choose("explode", game.throw(3, 4, wild=6))
    elif waits_for == "prepared by the GM":
        game.prepare(who=ada, code="1D")
    else:
        game.do("label", hers, set={} if waits_for == "anything" else {"code": "1D"})
    his = game.roll(game.do("label", phone, set={"who": bob}).roll, phone)
    assert (game.next.who.name, game.throw(wild=4).who.name, game.next.id) == ("Ada", "Ada", his.id)
    game.press(his.actions, "discard", phone)
    assert game.next is None


def test_the_gms_tap_on_another_name_leaves_a_players_roll_alone(game, ada, bob):
    his = game.do("label", Seat("player", bob), set={"skill": "dex"}).roll
    game.do("label", set={"who": ada})
    assert (game.throw(2, 2, wild=2).who.name, game.next.id) == ("Ada", his)


def test_a_player_cancels_only_their_own_roll(game, ada):
    with pytest.raises(Forbidden):
        game.do("discard", Seat("player", ada), roll=game.prepare(who=ada, dn=30))


def test_a_player_gives_back_a_wrong_claim(game, ada, bob):
    roll, his, hers = game.throw(2, 3, wild=4), Seat("player", bob), Seat("player", ada)
    game.do("label", roll=roll.id, set={"dn": 10})
    game.do("label", his, roll=roll.id, set={"skill": "dex"})
    [give_back] = [each for each in game.roll(roll.id, his).actions if each.label == "Not mine"]
    game.send(give_back.command, his)
    assert (game.last.who, game.last.label["skill"], game.last.dn) == (None, None, 10)
    game.do("label", hers, roll=roll.id, set={"skill": "per"})
    assert game.last.who.name == "Ada"


def test_a_player_cannot_claim_dice_that_fit_anothers_roll(game, ada, bob, fight):
    for who in (ada, bob):
        game.do("label", Seat("player", who), set={"skill": "dex"})
    held = game.throw(2, 2, wild=2)
    assert game.roll(held.id, Seat("player", bob)).whose.options == ()
    with pytest.raises(Forbidden, match="waits for those dice"):
        game.do("label", Seat("player", bob), roll=held.id, set={})


@pytest.mark.parametrize("change", [{"code": "5D"}, {"skill": "dex"}, {"kind": "opposed"}])
def test_a_player_cannot_change_their_judged_roll(game, ada, change):
    game.prepare(who=ada, skill="str", dn=10)
    roll = game.throw(2, wild=2)
    with pytest.raises(Forbidden, match="judged"):
        game.do("label", Seat("player", ada), roll=roll.id, set=change)
    assert game.roll(roll.id, Seat("player", ada)).pickers == ()


def test_a_reroll_cannot_be_doubled(game, ada):
    game.set(ada, hero_points=1)
    game.prepare(who=ada, skill="str", dn=10)
    game.press(game.throw(2, wild=2).actions, "reroll")
    with pytest.raises(Conflict, match="same pool"):
        game.do("label", roll=game.next.id, set={"double": True})
    assert (game.next.code, game.sheet(ada).hero_points) == ("2D", 0)


def public(game):
    return msgspec.json.encode(game.view(PUBLIC))


def test_the_wrong_count_for_a_secret_step_stays_secret_and_so_does_the_rethrow(game, guard):
    game.prepare(kind="attack", secrecy="all", weapon="fist", who=guard, dn=5, total=9)
    before = public(game)
    held = game.throw(2, 2, 2, wild=2)
    assert (held.secrecy, whose(held)[1:]) == ("all", ["Just a secret roll", "Show it to all"])
    assert (game.throw(3, 3, wild=3).kind, public(game)) == ("damage", before)
    game.press(held.whose.options, "plain")
    assert [(each.id, each.total) for each in game.view(PUBLIC).rolls] == [(1, 8)]


@pytest.mark.parametrize(
    ("label", "throws"),
    [({"code": "4D"}, [(2, 2), (2, 2, 2)]), ({"dn": 20}, [(2, 6), (5,)]), ({}, [(2, 6), (5,)])],
    ids=["a second handful", "an early explosion", "an explosion before the DN"],
)
def test_what_may_belong_to_a_secret_roll_stays_secret(game, label, throws):
    before = public(game)
    game.prepare(secrecy="all", **label)
    for *faces, wild in throws:
        game.throw(*faces, wild=wild)
    assert public(game) == before
    assert sum(len(each.throws) for each in game.view().secrets) == len(throws)


@pytest.mark.parametrize("dn", [5, 30], ids=["hit", "miss"])
def test_under_a_hidden_dn_throws_stay_secret_until_it_is_set_aside(game, shot, dn):
    game.prepare(**shot, dn=dn, secrecy="dn")
    game.throw(2, 2, 2, wild=2)
    for count in (4, 3, 3, 5):
        game.throw(*[3] * (count - 1), wild=3)
    assert len(game.view(PUBLIC).rolls) == 1
    game.press(game.view().campaign.actions, "set_aside")
    assert game.throw(2, wild=2).secrecy == "open"


def test_a_hidden_check_that_can_lead_nowhere_ends_after_its_throw(game, ada):
    game.prepare(who=ada, dn=10, secrecy="dn")
    game.throw(2, wild=2)
    assert game.throw(2, wild=2).secrecy == "open"


def test_a_public_roll_against_a_secret_one_shows_nothing_of_it(game, ada, guard):
    game.prepare(who=guard, skill="stealth", secrecy="all")
    secret = game.throw(3, wild=3)
    game.prepare(who=ada, skill="per")
    game.press(game.throw(4, 4, wild=4).actions, "oppose")
    game.do("label", roll=secret.id, set={"skill": "con"})
    game.do("label", roll=secret.id, set={"skill": "stealth"})
    assert (game.last.label["skill"], game.last.headline.split(":")[0]) == ("per", "Wins")
    [seen] = game.view(PUBLIC).rolls
    assert (seen.targets, seen.label["skill"], seen.headline, b"Guard" in public(game)) == (
        (),
        "per",
        "",
        False,
    )
