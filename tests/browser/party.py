"""The cast of the browser tests and the screenshots."""


def _sheet(name, attributes, weapon, skills=(), **more):
    codes = dict(zip(("dex", "kno", "mec", "per", "str", "wil"), attributes.split(), strict=True))
    return {"name": name, "codes": codes | dict(skills), "weapons": [weapon], **more}


PARTY = (
    _sheet("Ada", "3D 2D 2D+1 3D 2D+2 2D", "pistol", {"acrobatics": "1D", "marksmanship": "1D"}),
    _sheet("Bram", "3D 2D 3D 2D 4D 2D", "sabre", {"melee": "2D"}, armour=["coat"]),
    _sheet("Mirela", "2D 3D 2D 3D 2D 4D", "hold_out_pistol", {"medical": "2D", "command": "2D"}),
    _sheet("Sentry", "2D 2D 2D 2D 3D 2D", "rifle", kind="npc", seen=True, armour=["vest"]),
    _sheet("Sergeant", "3D 2D 2D 2D 3D 3D", "pistol", {"marksmanship": "1D"}, kind="npc", seen=True),
)
