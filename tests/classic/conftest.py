import pytest

from tests.table.evening import Evening
from tray.app.games import GAMES
from tray.table.table import Table

ROOK = {
    "name": "Rook",
    "attributes": ["Dexterity 3D", "Perception 3D", "Strength 3D"],
    "skills": ["Blaster 4D+1", "Dodge 4D", "Melee combat 4D"],
    "weapons": ["Blaster pistol 4D", "Knife STR+1D"],
}
TROOPER = {
    "name": "Trooper",
    "kind": "npc",
    "seen": True,
    "attributes": ["Dexterity 2D", "Perception 2D", "Strength 2D"],
    "skills": ["Blaster 3D", "Dodge 3D"],
    "weapons": ["Blaster rifle 5D"],
}


@pytest.fixture
def play():
    """Starts a campaign with those house rules. Rook is sheet 1, and the Trooper sheet 2."""
    with Table(None, GAMES, random_face=lambda: 3) as table:

        def play(preset="star-wars", *, fighting=False, **rules):
            game = Evening(table)
            game.do("switch", game="classic-d6")
            game.do("scene", rules={"preset": preset, **rules}, round=int(fighting))
            assert (game.add(ROOK), game.add(TROOPER)) == (1, 2)
            game.taps = 0
            return game

        yield play
