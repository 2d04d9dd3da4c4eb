"""A new character's budget, and what Character Points buy."""

import pytest

from tray.table.model.errors import Conflict
from tray.table.seat import GM, Seat
from tray.table.view.growth import growth_view

ROOK = 1
SKILLS = ["Blaster 4D+2", "Blaster: carbine 5D+1", "(A) Medicine 2D", "Search"]


def growth(game):
    return growth_view(game.table.state(), GM, ROOK)


def buy(game, name, seat=GM):
    before = game.sheet(ROOK).character_points
    game.send(next(each for each in growth(game).purchases if each.label == name).command, seat)
    return before - game.sheet(ROOK).character_points


def codes(game):
    return [each.code for each in game.sheet(ROOK).skills]


@pytest.mark.parametrize(
    ("preset", "name", "cost", "after"),
    [
        ("opend6", "Blaster", 4, ["5D", "5D+2", "2D", ""]),
        ("star-wars", "Blaster", 4, ["5D", "5D+1", "2D", ""]),
        ("star-wars", "Blaster: carbine", 3, ["4D+2", "5D+2", "2D", ""]),
        ("star-wars", "(A) Medicine", 4, ["4D+2", "5D+1", "2D+1", ""]),
        ("star-wars", "Search", 3, ["4D+2", "5D+1", "2D", "3D+1"]),
        ("star-wars", "Dexterity", 30, ["5D", "5D+2", "2D", ""]),
    ],
)
def test_a_pip_has_its_price_and_lifts_what_builds_on_it(play, preset, name, cost, after):
    game = play(preset)
    game.set(ROOK, skills=SKILLS, character_points=40)
    assert (buy(game, name), codes(game)) == (cost, after)


def test_a_player_buys_one_pip_of_a_skill_between_two_sessions(play):
    game = play()
    game.do("award", points={ROOK: 4})
    game.do("advance", to="end_of_session")
    buy(game, "Dodge", Seat("player", ROOK))
    with pytest.raises(Conflict, match="no longer on offer"):
        game.do("buy", sheet=ROOK, purchase="Dodge 4D+2")
    game.do("advance", to="start_of_session")
    game.do("advance", to="end_of_session")
    assert (buy(game, "Dodge"), game.sheet(ROOK).character_points, growth(game).budget) == (4, 1, ())


def test_the_budget_counts_what_skills_add_and_a_third_of_a_specialisation(play):
    game = play("mini-six")
    attributes = ["Might 4D", "Agility 3D", "Wit 3D+1", "Charm 1D+2"]
    game.set(ROOK, attributes=attributes, skills=["Pistol 5D+1", "Pistol: derringer 6D+1", "Sword 5D"])
    assert [(each.label, each.words, each.kept) for each in growth(game).budget] == [
        ("Attributes", "12D of 12D", True),
        ("Each attribute", "1D to 4D", True),
        ("Skills", "3D+2 of 7D", False),
        ("Each skill", "up to 2D more", False),
        ("Specialisations", "none of a combat skill", False),
    ]


def test_only_the_force_sensitive_start_with_two_points_or_hold_over_five(play):
    game = play()
    adept = game.add({"name": "Adept", "force_sensitive": True})
    assert game.sheet(adept).fate_points == 2
    for each in (ROOK, adept):
        game.set(each, fate_points=6)
    assert [game.card(each).summary.warnings for each in (ROOK, adept)] == [("Over 5 Force Points",), ()]
