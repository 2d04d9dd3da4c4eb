"""The fighters of the benchmark: four PCs against an officer and six guards."""

RIFLE = {"name": "Rifle", "damage": "5D", "ranges_m": [30, 100, 300], "properties": ["firearm"]}
PISTOL = {"name": "Pistol", "damage": "4D", "ranges_m": [10, 30, 60], "properties": ["firearm"]}
CARBINE = {**RIFLE, "name": "Carbine"}
GRENADE = {
    "name": "Grenade",
    "damage": "5D",
    "skill": "throwing",
    "ranges_m": [5, 10, 20],
    "properties": ["grenade", "explosive"],
}


def fighter(name, weapons, dex="3D", per="3D", **skills):
    return {"name": name, "weapons": weapons, "codes": {"dex": dex, "per": per, "str": "3D", **skills}}


FOE = {"kind": "npc", "seen": True}
CAST = [
    fighter("Ada", [RIFLE], marksmanship="3D"),
    fighter("Bram", [PISTOL, GRENADE], marksmanship="2D", throwing="1D"),
    fighter("Cleo", [PISTOL], marksmanship="2D"),
    fighter("Dov", [CARBINE], marksmanship="2D", reflex="2D", instinct="2D"),
    {**fighter("Officer", [PISTOL], marksmanship="2D", reflex="1D", instinct="1D"), **FOE},
    {
        **fighter("Guards", [RIFLE], dex="2D", per="2D", marksmanship="2D"),
        **FOE,
        "cannon_fodder": True,
        "count": 6,
    },
]


def faces(total, dice, wild=None):
    """Dice that come to `total`, the Wild Die last. Unless it is given, that shows 2 to 5."""
    wild = wild or min(max(round(total / dice), 2), 5)
    each, over = divmod(total - wild, dice - 1)
    plain = [each + (place < over) for place in range(dice - 1)]
    assert all(1 <= face <= 6 for face in plain)
    return [*plain, wild]
