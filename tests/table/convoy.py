"""A fight on a road: the party's armoured car runs down a half-track, and its escort turns up."""

from tests.table.benchmark_fight import PISTOL, RIFLE, fighter


def _gun(name, damage, scale="vehicle"):
    return {"name": name, "damage": damage, "skill": "gunner", "scale": scale, "ranges_m": [100, 400, 800]}


def _vehicle(name, spd, *weapons):
    built = {"spd": spd, "mvr": "1D", "frm": "2D", "arm": "1D", "type": "ground_craft"}
    return {"name": name, "kind": "vehicle", "vehicle": built, "weapons": weapons}


def prepare_the_convoy(game):
    """Adds the cast and two encounters to an `Evening`. Returns the sheets' ids by name."""
    npc = {"kind": "npc"}
    eve = game.add(fighter("Eve", [PISTOL], mec="3D", drive="2D", pilot="3D", reflex="1D", instinct="1D"))
    bram = game.add(fighter("Bram", [PISTOL], mec="3D", gunner="2D"))
    cleo = game.add(fighter("Cleo", [PISTOL], mec="3D", gunner="1D"))
    game.add(fighter("Ilse", [PISTOL], wil="3D", divine="2D", manipulate="3D", transmogrify="3D"))
    game.add(
        _vehicle("Armoured car", "3D", _gun("Cannon", "5D"), _gun("Bow gun", "3D", "character")),
        side="Party",
        seen=True,
        operator=eve,
        gunners={"Cannon": bram, "Bow gun": cleo},
    )
    driver = game.add(fighter("Driver", [PISTOL], dex="2D", per="2D", mec="2D", drive="1D"), **npc)
    sergeant = game.add(fighter("Sergeant", [PISTOL], mec="2D", wil="2D", gunner="2D"), **npc)
    half_track = _vehicle("Half-track", "2D", _gun("Flak gun", "4D"))
    half_track = game.add(half_track, operator=driver, gunners={"Flak gun": sergeant})
    riders = fighter("Outriders", [RIFLE], dex="2D", per="2D", marksmanship="2D")
    riders = game.add(riders, **npc, cannon_fodder=True, count=2, tray_rolls=True)
    game.do("edit_encounter", name="The convoy", add=[half_track])
    game.do("edit_encounter", name="The escort", add=[riders])
    return {each.name: each.id for each in game.view().sheets}
