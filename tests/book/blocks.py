"""Stat blocks of our own invention, laid out as the book's come out of its PDF."""

SENTRY = """CANNON FODDER
CANAL SENTRY DEX 2D
Melee 1D
KNO 1D MEC 2D
PER 2D +1
Marksmanship 2D Instinct 1D
STR 2D+2
WIL 2D SRP DEFENSES Surprised 6 Readied 7 Psyche 6
ARM: +2
oilskin cape +1, helmet +1
WEAPONS:
Z93 Infantry Rifle (DMG 5D+1, Ammo 4 (mag)); choose either boat hook (DMG STR1D+1) or knife (STR+1 DMG)
OTHER GEAR:
Lantern, 1D eel pies, rifle ammo (3 clips)
FOG SENSE
The Canal Sentry gets +1D on all Instinct and Swimming rolls.
KNOWS EVERY BARGE
The Canal Sentry can name any boat by its wake."""

LOCK_KEEPER = """LEADER RIVAL
LOCK KEEPER
DEX 3D
PER 3D
KNO 3D
STR 3D+1
MECH 2D+2
WIL 3D
Marksmanship 2D Comand 3D Intimidate 1D
Repair/Disable 2D Sleight of Hand 1D
SRP DEFENSES Suprised 9 Readied 9 Psyche 9
ARM: 1D
WEAPONS:
Officer’s pistol (DMG 5D, Ammo 8 (mag))
BELLOW
Allies who can hear the Lock Keeper gain +1D on all Grit rolls."""

MARSH_ADDER = """MARSH ADDER Stealth 3D
KNO 1D MEC 1D SRP DEFENSES Surprised 6 ARM: —
WEAPONS:
Readied 12 Psyche 3
DEX 4D
Fangs (see below)
COLD BLOOD
REED SWIMMER
PER 2D STR 1D+1
The Marsh Adder ignores the Stunned condition. The Marsh Adder crosses water as fast as land.
WIL 1D
Brawl 2D"""

DREDGER = """OLD HARBOUR
DREDGER SCALE: G
SPD: 1D
CREW: 5 ri er
M R: 1D+1
PASS: 12 CARGO: , tons SUPPLY: 90 km
FRM: 9D ARM: — VSM DEFENSES Static: -7 o ile
WEAPONS: light har oon g n , ,
NOTES: —"""


def archetype(name, memento="A tin whistle. You get +2 on all Charm rolls.", equipment="knife"):
    return (
        f"{name}\nMemento: {memento} Equipment: Eagleton E1 Carbine, 2 magazines with 15 rifle rounds each, "
        f"{equipment}, helmet, basic uniform, 1,200M.\n"
        f"{name} DEX 3D+1 PER 3D KNO 2D+2 STR 3D MECH 3D WIL 3D"
    )


ARCHETYPES = [archetype(name) for name in ("BARGE PILOT", "EEL CATCHER", "TOLL CLERK", "FERRY NURSE")]
