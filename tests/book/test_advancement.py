"""Making a character (L831-1489), a session's start and end (L1259, L5403), and advancing (L1491)."""

import pytest

from tests.book.playing import HERO
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.seat import GM, PUBLIC, Seat
from tray.table.view.growth import awards_view, growth_view


def growth(game, sheet, seat=GM):
    return growth_view(game.table.state(seat), seat, sheet)


def budget(game, sheet):
    return {each.label: (each.words, each.kept) for each in growth(game, sheet).budget}


def offers(game, sheet):
    return {each.label: each for each in growth(game, sheet).purchases}


def buy(game, sheet, name, seat=GM):
    game.send(offers(game, sheet)[name].command, seat)


def start(game):
    return next((each for each in game.view().campaign.actions if each.id == "start_session"), None)


def test_the_budget_follows_a_character_as_it_is_built(game, eve):
    game.set(eve, codes={"dex": "4D+1", "kno": "1D", "con": "3D", "div": "1D"}, modifiers=["Haggler"])
    assert budget(game, eve) == {
        "Attributes": ("18D+1 of 18D, +1 over", False),
        "Skills": ("3D of 7D, 4D left", False),
        "Not 1D to 4D": ("DEX", False),
        "Not whole dice up to 2D": ("Con", False),
        "Remarkable Abilities": ("1 of 0, with no Quirk", False),
        "Obligations": ("Choose one or more", False),
    }
    skills = {"con": "2D", "marksmanship": "2D", "stealth": "2D", "streetwise": "1D"}
    game.set(eve, codes={"dex": "4D", **skills}, quirk="Sticky Fingers", obligations=["Debt"], skill_points=9)
    buy(game, eve, "Con")
    assert [kept for _, kept in budget(game, eve).values()] == [True] * 4
    assert game.sheet(eve).hero_points == 6


def test_an_npc_is_told_which_ranks_its_dice_fit(game, officer):
    """L5867-5879."""
    game.set(officer, codes={**dict.fromkeys(HERO["codes"], "2D"), "grit": "5D"})
    assert budget(game, officer)["Built as"] == ("Cannon fodder or Extra", True)


def test_the_quirks_are_listed_by_their_d66(game):
    quirks = {each.detail: each.label for each in game.table.rulebook().lists["quirks"]}
    assert (len(quirks), quirks["11"], quirks["42"], quirks["66"]) == (
        36,
        "Impulsive",
        "Suspicious",
        "Vindictive",
    )


def test_a_player_builds_only_their_own_character_and_only_if_allowed(game, eve, bram):
    seat = Seat("player", eve)
    with pytest.raises(Forbidden):
        game.do("edit", seat, sheet=eve, set={"codes": {"con": "2D"}})
    game.do("allow", players_may="build")
    game.do("edit", seat, sheet=eve, set={"codes": {"con": "2D"}, "quirk": "Vain"})
    game.do("add_item", seat, sheet=eve, field="modifiers", item="Haggler")
    assert (game.sheet(eve).codes["con"], game.sheet(eve).modifiers[0].name) == ("2D", "Haggler")
    for refused in (
        {"do": "edit", "sheet": bram, "set": {"quirk": "Vain"}},
        {"do": "edit", "set": {"name": "Twin"}},
        {"do": "edit", "sheet": eve, "set": {"hero_points": 99}},
        {"do": "edit", "sheet": eve, "set": {"notes": ""}},
        {"do": "remove_item", "sheet": eve, "field": "used", "name": "Lucky"},
        {"do": "award", "points": {eve: 5}},
        {"do": "allow", "players_may": "build"},
    ):
        with pytest.raises(Forbidden):
            game.send(refused, seat)
    with pytest.raises(Forbidden):
        growth(game, bram, seat)


def test_a_players_notes_are_for_them_and_the_gm(game, eve, bram):
    game.do("allow", players_may="write_notes")
    game.do("edit", Seat("player", eve), sheet=eve, set={"player_notes": "I took the stone"})
    seats = (GM, Seat("player", eve), Seat("player", bram), PUBLIC)
    assert [game.card(eve, seat).sheet["player_notes"] for seat in seats] == ["I took the stone"] * 2 + [
        ""
    ] * 2


def test_heroic_destiny_pays_once_as_each_session_starts_even_the_first(game, eve, bram):
    assert start(game) is None
    game.set(eve, modifiers=["Heroic Destiny", "heirloom"])
    assert start(game).detail == "Points are due to Eve."
    game.send(start(game).command)
    game.dice(4)
    game.next_round()
    game.do("advance", to="end_of_fight")
    assert (game.sheet(eve).hero_points, start(game)) == (11, None)
    game.press(game.view().campaign.actions, "next_session")
    assert (game.sheet(eve).hero_points, game.calls, start(game).label) == (11, [], "Start session 2")
    game.send(start(game).command)
    game.dice(2)
    assert (game.sheet(eve).hero_points, game.sheet(bram).hero_points, start(game)) == (14, 6, None)


def test_going_straight_to_the_next_session_pays_once_too(game, eve):
    game.set(eve, modifiers=["Heroic Destiny"])
    game.do("advance", to="next_session")
    assert (game.calls, start(game), game.view().campaign.ended) == ([("Hero points", "Eve")], None, False)


def test_each_character_earns_for_their_own_quirk_and_obligations(game, eve, bram, officer):
    game.set(eve, quirk="Vain", obligations=["Debt", "Law"])
    earners = awards_view(game.table.state()).characters
    assert [(each.name, sum(merit.most for merit in each.merits)) for each in earners] == [
        ("Eve", 13),
        ("Bram", 10),
    ]
    game.do("award", points={eve: 7, bram: 4})
    assert [game.sheet(each).skill_points for each in (eve, bram)] == [7, 4]
    with pytest.raises(Invalid, match="Officer is no player's character"):
        game.do("award", points={eve: 1, officer: 1})
    game.undo()
    assert [game.sheet(each).skill_points for each in (eve, bram)] == [0, 0]


def test_one_undo_takes_back_the_end_of_a_session_with_its_awards(game, eve):
    game.do("award", points={eve: 7}, ends_session=True)
    assert (game.sheet(eve).skill_points, game.view().campaign.ended) == (7, True)
    game.undo()
    assert (game.sheet(eve).skill_points, game.view().campaign.ended) == (0, False)


def test_awards_outlast_a_correction_of_an_earlier_roll(game, eve):
    game.prepare(who=eve, code="2D", dn=5)
    roll = game.throw(4, wild=6)
    before = game.sheet(eve).hero_points
    game.do("choose", roll=roll.id, choice=roll.choice.id, option="bank")
    game.do("award", points={eve: 7}, ends_session=True)
    game.do("correct", roll=roll.id, die=1, face=3)
    assert (game.sheet(eve).skill_points, game.sheet(eve).hero_points) == (7, before)


def test_a_skill_costs_its_dice_for_each_pip(game, eve):
    game.set(eve, codes={"marksmanship": "1D"}, skill_points=6)
    steps = []
    for name in ("Marksmanship",) * 4 + ("Pilot",):
        buy(game, eve, name)
        steps.append((game.sheet(eve).codes[name.lower()], game.sheet(eve).skill_points))
    assert steps == [("1D+1", 5), ("1D+2", 4), ("2D", 3), ("2D+1", 1), ("+1", 0)]
    assert not offers(game, eve)["Pilot"].affordable
    with pytest.raises(Conflict, match="That costs 1 Skill Point"):
        buy(game, eve, "Pilot")


def test_an_attribute_costs_hero_points_and_rises_one_die_at_most(game, eve):
    game.set(eve, codes={"str": "3D+1"}, hero_points=100)
    left = []
    while "STR" in offers(game, eve):
        buy(game, eve, "STR")
        left.append(game.sheet(eve).hero_points)
    assert (left, game.sheet(eve).codes["str"]) == ([82, 64, 40], "4D+1")


def test_a_player_buys_between_sessions_and_one_tap_buys_one_pip(game, eve, bram):
    seat = Seat("player", eve)
    game.do("award", points={eve: 5, bram: 5})
    command = offers(game, eve)["Con"].command
    with pytest.raises(Forbidden, match="between sessions"):
        game.send(command, seat)
    game.do("advance", to="end_of_session")
    game.send(command, seat)
    with pytest.raises(Conflict, match="no longer on offer"):
        game.send(command, seat)
    with pytest.raises(Forbidden, match="their own"):
        buy(game, bram, "Con", seat)
    game.do("allow", players_may="write_notes")
    with pytest.raises(Forbidden, match="the GM buys"):
        buy(game, eve, "Con", seat)
    assert game.sheet(eve).skill_points == 4


def test_flux_skills_take_the_talent_or_a_code_already(game, eve):
    """L1281 and L5455."""

    def flux():
        return sorted(offers(game, eve).keys() & {"Divine", "Manipulate", "Transmogrify"})

    assert flux() == []
    game.set(eve, codes={"div": "1D"})
    assert flux() == ["Divine"]
    game.set(eve, modifiers=["Latent Flux Talent"])
    assert len(flux()) == 3


def test_by_the_house_rule_an_ability_costs_ten_for_each_one_held(game, eve):
    """L1145."""
    game.set(eve, modifiers=["Lucky", "bandage"], skill_points=30, quirk="Vain")
    assert "Haggler" not in offers(game, eve)
    game.do("scene", rules={"buy_abilities": True})
    for name in ("Haggler", "Sneaky"):
        buy(game, eve, name)
    assert (game.sheet(eve).skill_points, game.play(who=eve, skill="stealth").code) == (0, "5D")
    assert not offers(game, eve).keys() & {"Lucky", "Haggler"}
    assert budget(game, eve)["Remarkable Abilities"] == ("1 of 1", True)


def test_a_game_with_no_advancement_still_ends_and_starts_its_sessions(game):
    game.do("switch", game="carbon")
    kit = game.add({"name": "Kit"})
    assert (awards_view(game.table.state()).characters, growth(game, kit).purchases) == ((), ())
    game.do("advance", to="end_of_session")
    game.send(start(game).command)
    assert (game.view().campaign.session, start(game)) == (2, None)
