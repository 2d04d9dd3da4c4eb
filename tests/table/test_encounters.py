"""Encounters, through the table's commands."""

import pytest

from tests.games.test_a_new_game import WITH_TUG
from tests.table.evening import GUARD, Evening
from tray.table.model.errors import Conflict, Forbidden, Invalid, NotFound
from tray.table.seat import PUBLIC, Seat
from tray.table.table import Table


def prepare(game, name, *members):
    game.do("edit_encounter", name=name, add=members)
    return game.view().encounters[-1].id


def start(game, encounter):
    game.press(game.view().campaign.actions, f"encounter:{encounter}")


def starts(game):
    return [(a.label, a.detail) for a in game.view().campaign.actions if a.id.startswith("encounter")]


def present(game):
    return [sheet.name for sheet in game.table.state().cast if not sheet.away]


def offered(game, field):
    game.prepare(kind="attack")
    [picker] = [each for each in game.next.pickers if each.field == field]
    game.undo()
    return sorted(option.label for option in picker.options)


@pytest.fixture
def guards(game, ada):
    return game.add(GUARD, name="Guards", count=2)


@pytest.fixture
def gate(game, guards):
    return prepare(game, "The gate", guards + 1)


@pytest.fixture
def kennel(game, gate):
    return prepare(game, "The kennel", game.add(GUARD, name="Hound", side="Beasts"))


def test_those_who_wait_throw_no_initiative_and_are_in_no_picker(game, gate, kennel):
    assert present(game) == offered(game, "who") == offered(game, "targets") == ["Ada"]
    assert starts(game) == [("Start The gate", "Guards ×2"), ("Start The kennel", "Hound")]
    start(game, gate)
    assert present(game) == offered(game, "targets") == ["Ada", "Guard 1", "Guard 2"]
    campaign = game.view().campaign
    assert (campaign.round, sorted(turn.name for turn in campaign.order)) == (1, ["Foes", "Party"])
    assert [sheet.name for sheet in game.view(PUBLIC).sheets] == ["Ada", "Guard 1", "Guard 2"]


def test_starting_is_undone_in_one_step(game, gate):
    before = game.table.state()
    start(game, gate)
    game.undo()
    assert (game.table.state().cast, game.table.state().campaign) == (before.cast, before.campaign)


def test_the_fallen_leave_when_the_fight_ends_and_the_rest_when_another_starts(
    game, ada, guards, gate, kennel
):
    start(game, gate)
    game.set(guards, injury="incapacitated")
    game.set(ada, injury="incapacitated")
    game.do("advance", to="next_round")
    assert present(game) == ["Ada", "Guard 1", "Guard 2"]
    game.do("advance", to="end_of_fight")
    assert present(game) == ["Ada", "Guard 2"]
    assert [label for label, _ in starts(game)] == ["Start The kennel", "Start The gate"]
    start(game, kennel)
    assert present(game) == ["Ada", "Hound"]


def test_it_is_used_again_with_everyone_fresh(game, ada, guards, gate):
    game.set(guards, prone=True)
    start(game, gate)
    assert game.sheet(guards).prone
    game.set(guards, injury="dead", ammunition={"Pistol": 0})
    game.set(ada, injury="wounded")
    game.do("advance", to="end_of_fight")
    game.set(guards, count=3)
    start(game, gate)
    assert present(game) == ["Ada", "Guard 1", "Guard 2", "Guard 3"]
    guard = game.sheet(guards)
    assert (guard.injury, guard.ammunition, guard.prone) == ("none", {}, False)
    assert game.sheet(ada).injury == "wounded"


def test_reinforcements_join_the_fight_as_it_stands(game, guards, gate, kennel):
    start(game, gate)
    game.set(guards, injury="wounded")
    game.do("edit_encounter", encounter=kennel, drop=[guards])
    assert starts(game) == [("Bring in The kennel", "Hound")]
    start(game, kennel)
    assert (game.view().campaign.round, game.sheet(guards).injury) == (1, "wounded")
    assert (present(game), starts(game)) == (["Ada", "Guard 1", "Guard 2", "Hound"], [])
    with pytest.raises(Conflict, match="is in this fight"):
        game.do("start_encounter", encounter=gate)
    game.do("advance", to="next_round")
    assert sorted(turn.name for turn in game.view().campaign.order) == ["Beasts", "Foes", "Party"]


def test_in_carbon_a_group_throws_once_and_reinforcements_throw_for_their_place(carbon):
    carbon.add({"name": "Kit"})
    goblins = prepare(carbon, "Ambush", carbon.add({"name": "Goblins", "kind": "npc", "count": 5}))
    troll = prepare(carbon, "Troll", carbon.add({"name": "Troll", "kind": "npc"}))
    start(carbon, goblins)
    carbon.throw(2)
    carbon.throw(5)
    assert carbon.next is None
    start(carbon, troll)
    carbon.throw(3)
    order = [(turn.name, turn.total) for turn in carbon.view(PUBLIC).campaign.order]
    assert order == [("Goblins", 5), ("Troll", 3), ("Kit", 2)]


def test_a_correction_brings_back_one_who_never_fell(game, guards, gate):
    start(game, gate)
    game.prepare(kind="soak", who=guards, dn=18)
    soak = game.throw(3, 3, wild=3)
    game.do("advance", to="end_of_fight")
    assert present(game) == ["Ada", "Guard 2"]
    game.do("label", roll=soak.id, set={"dn": 5})
    assert present(game) == ["Ada", "Guard 1", "Guard 2"]


def test_a_correction_of_the_last_fight_leaves_the_new_one_fresh(carbon):
    kit = carbon.add({"name": "Kit", "catalysts": ["dagger"]})
    thug = carbon.add({"name": "Thug", "kind": "npc"})
    alley = prepare(carbon, "Alley", thug)
    start(carbon, alley)
    carbon.prepare(who=kit, targets=[thug])
    stab = carbon.throw(5, wild=5)
    assert carbon.sheet(thug).life == 9
    carbon.do("advance", to="end_of_fight")
    start(carbon, alley)
    carbon.do("discard", roll=stab.id)
    assert carbon.sheet(thug).life == 16


def test_it_is_kept_renamed_and_removed(saved):
    guard, spy = saved.add(GUARD), saved.add(GUARD, name="Spy")
    number = prepare(saved, "Gate", guard, spy)
    saved.do("edit_encounter", encounter=number, name=" The  gate ", drop=[spy])
    saved.reopen()
    assert [(each.name, each.members) for each in saved.view().encounters] == [("The gate", (guard,))]
    saved.do("remove", sheet=guard)
    assert (saved.view().encounters[0].members, starts(saved)) == ((), [])
    with pytest.raises(Conflict, match="Nobody is in"):
        saved.do("start_encounter", encounter=number)
    saved.do("remove_encounter", encounter=number)
    with pytest.raises(NotFound):
        saved.do("start_encounter", encounter=number)


def test_what_is_refused(game, ada, gate):
    with pytest.raises(Invalid, match="needs a name"):
        game.do("edit_encounter", name=" ")
    with pytest.raises(Invalid, match="player's character"):
        game.do("edit_encounter", encounter=gate, add=[ada])
    for command in ("edit_encounter", "remove_encounter", "start_encounter"):
        with pytest.raises(Forbidden):
            game.do(command, Seat("player", ada), encounter=gate)


def test_a_game_that_knows_nothing_of_them_has_groups_and_encounters():
    with Table(None, WITH_TUG) as table:
        game = Evening(table)
        game.do("switch", game="tug")
        first = game.add({"name": "Sailors", "kind": "npc", "count": 2})
        dock = prepare(game, "The dock", first)
        start(game, dock)
        game.set(first, brawn=2, blisters=1)
        assert [(each.brawn, each.blisters) for each in table.state().cast] == [(2, 1), (2, 0)]
        game.do("advance", to="end_of_fight")
        start(game, dock)
        assert (game.sheet(first).blisters, present(game)) == (0, ["Sailor 1", "Sailor 2"])
