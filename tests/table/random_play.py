"""Random but plausible play: mostly what the GM's view offers, with throws and corrections between."""

import functools
import os
import random
from datetime import UTC, datetime

import msgspec

from tests.table.evening import ADA, GUARD, RED, WHITE, die
from tray.app.games import GAMES
from tray.errors import TrayError
from tray.table.clock import Clock
from tray.table.engine import commands
from tray.table.engine.sightings import handful_of
from tray.table.seat import GM, Seat
from tray.table.store.rows import read_roll
from tray.table.table import Table
from tray.throws.throw import DetectedThrow
from tray.version_1.api import Tap
from tray.vision.reading import Doubt, Suspect

_FLUX = {"divine": "3D", "manipulate": "4D", "transmogrify": "4D"}
_CAR = {"spd": "2D", "mvr": "1D", "frm": "1D", "arm": "1D"}
_CLASSIC = {
    "attributes": ["Dexterity 3D", "Perception 2D+1", "Strength 2D+2"],
    "skills": ["Blaster 4D", "Dodge 3D+2", "Con 3D"],
}
CASTS = {
    "carbon-grey": [
        {**ADA, "modifiers": ["lucky", "nudge", "second_chance", "last_reprieve"], "corruption": 3},
        {
            "name": "Ben",
            "codes": {**ADA["codes"], **_FLUX, "mec": "2D"},
            "weapons": ["submachine_gun", "rocket"],
        },
        {"name": "Cy"},
        {**GUARD, "weapons": ["flamethrower", "fragmentation_grenade", "knife"], "seen": True},
        {"name": "Mook", "kind": "npc", "cannon_fodder": True, "codes": {"dex": "1D"}, "seen": True},
        {"name": "Car", "kind": "vehicle", "vehicle": _CAR, "operator": 2, "seen": True},
        {"name": "Lorry", "kind": "vehicle", "vehicle": _CAR, "seen": True},
        {**GUARD, "name": "Sentries", "count": 2, "seen": True},
    ],
    "carbon": [
        {"name": "Kit", "talents": {"Knives": 2}, "catalysts": ["dagger", "healing_touch"]},
        {"name": "Lu", "statuses": {"Tired": -1}},
        {"name": "Thug", "kind": "npc", "guard_success": -1, "catalysts": ["fireball"], "seen": True},
    ],
    "classic-d6": [
        {"name": "Rook", **_CLASSIC, "weapons": ["Blaster 4D", "Knife STR+1D"], "fate_points": 6},
        {"name": "Wren", **_CLASSIC, "weapons": ["Blaster 5D"], "physical_armour": "1D", "body_points": 30},
        {
            "name": "Trooper",
            "kind": "npc",
            **_CLASSIC,
            "weapons": ["Rifle 5D"],
            "character_points": 3,
            "seen": True,
        },
        {"name": "Walker", "kind": "npc", "attributes": ["Strength 2D"], "scale": 2, "seen": True},
        {"name": "Pell"},
    ],
}
_EXTREMES = {"number": (-1_000_000, -99, 0, 99, 1_000_000), "text": ("200D", "+2", "1D-9", "3D+999999")}
_HOUSE_RULES = {
    "carbon-grey": [
        {"flux_effects": True},
        {"two_wild": "drop_lower"},
        {"wild_on_damage": True},
        {"ammo_mode": "counted"},
        {"scale_mode": "total"},
        {"vehicle_fire": "dice"},
    ],
    "carbon": [{"dice_mode": mode} for mode in ("sequence", "swapped", "together")]
    + [{"secret_floor": True}],
    "classic-d6": [
        *({"preset": name} for name in ("opend6", "star-wars", "mini-six")),
        {"body_points": "with_wound_levels"},
        {"rolled_combat": True, "character_points": "five"},
        {"on_one": "complication", "wild_on_damage": "explode_only"},
    ],
}


def seat_the_cast(table, game):
    table.do(commands.Switch(game=game), undoable=False)
    for fields in CASTS[game]:
        table.do(commands.Edit(fields), undoable=False)


def landed(rng: random.Random, dice: int, *, clean: bool = False, owner=None):
    """A camera throw, the last die wild. Unless `clean`, it is now and then in doubt or has company."""

    def sometimes():
        return not clean and rng.random() < 0.05

    thrown = tuple(
        die(
            rng.randint(1, 6),
            n,
            RED if n == dice - 1 else WHITE,
            rng.choice(list(Doubt)) if sometimes() else None,
        )
        for n in range(dice)
    )
    throw = DetectedThrow(
        1,
        0,
        thrown,
        (dice - 1,),
        wild_sure=not sometimes(),
        leftovers=(die(rng.randint(1, 6), 20),) if sometimes() else (),
        suspects=(Suspect(9, 9, 30, Doubt.NOT_A_DIE),) if sometimes() else (),
        unclear=sometimes(),
        owner=owner,
    )
    return commands.Landed(handful_of(throw, None))


def label_for(rng: random.Random, pickers, count: int, *, skip=()):
    fields = {}
    usable = [each for each in pickers if each.field not in skip and (each.options or each.typed == "number")]
    for picker in rng.choices(usable, [1 if each.minor else 3 for each in usable], k=count):
        value = rng.choice(picker.options).value if picker.options else rng.randint(0, 25)
        if picker.typed and rng.random() < 0.1:
            value = rng.choice(_EXTREMES[picker.typed])
        fields[picker.field] = None if rng.random() < 0.05 else [value] if picker.many else value
    return fields


def next_move(rng: random.Random, view, *, skip=()):
    """A command, as JSON or as a camera throw. `skip` names label fields and actions to leave alone."""
    game, chance = view.campaign.game, rng.random()
    roll = rng.choice([*view.rolls[:1] * 4, *view.rolls[:6], *view.open]) if view.rolls else None
    choices = [each.choice for each in (*view.rolls[:3], *view.open) if each.choice and each.choice.options]

    def offered(actions):
        usable = [each for each in actions if each.id not in skip]
        return rng.choice(usable).command if usable else {"do": "redo"}

    if view.fight and rng.random() < 0.25:
        return offered(fight_buttons(rng, view))
    if view.held and rng.random() < 0.3:
        return offered(rng.choice(view.held).whose.options)
    if choices and rng.random() < 0.3:
        # Ahead of the answer.
        return landed(rng, rng.choice((1, 4, 5)))
    if choices and rng.random() < 0.6:
        return offered(choices[0].options)
    if view.next and chance < 0.2:
        return {"do": "label", "roll": view.next.id, "set": label_for(rng, view.next.pickers, 2, skip=skip)}
    if view.next and chance < 0.7:
        return landed(rng, min(view.next.need.dice or rng.randint(1, 4), 12))
    chance = rng.random()
    if chance < 0.35 or not roll:
        who = {"who": rng.choice(view.sheets).id} if view.sheets else {}
        kinds = [each for each in view.pickers if each.field == "kind"]
        kind = label_for(rng, kinds, 1) if rng.random() < 0.6 else {}
        return {"do": "label", "set": who | kind | label_for(rng, view.pickers, 3, skip=skip)}
    if chance < 0.45:
        return landed(rng, rng.randint(1, 4))
    if chance < 0.6:
        return offered((*roll.actions, *(view.next.actions if view.next else ())))
    if chance < 0.68 and view.rolls[0].pickers:
        return {
            "do": "label",
            "roll": view.rolls[0].id,
            "set": label_for(rng, view.rolls[0].pickers, 1, skip=skip),
        }
    if chance < 0.82:
        change = rng.choice(
            [{"face": rng.randint(1, 6)}] * 3 + [{"wild": True}, {"counted": rng.random() < 0.5}]
        )
        return {"do": "correct", "roll": roll.id, "die": rng.randrange(len(roll.dice) or 1), **change}
    if chance < 0.84:
        return {"do": "add_die", "roll": roll.id, "face": rng.randint(1, 6)}
    if chance < 0.89:
        return offered([each for each in view.campaign.actions if each.id not in ("switch", "pause")])
    if chance < 0.92 and view.sheets:
        return offered(rng.choice(view.sheets).actions)
    if chance < 0.94:
        scene = {"do": "scene", "rules": rng.choice(_HOUSE_RULES[game])}
        return scene if game == "classic-d6" else scene | {"surge": rng.randint(0, 6)}
    if "undo" in skip or chance < 0.95:
        counter = "character_points" if game == "classic-d6" else "hero_points"
        return {"do": "adjust", "counter": counter, "by": 1, "sheet": 1}
    return offered(view.log[:6]) if chance < 0.99 else {"do": "redo"}


def fight_buttons(rng: random.Random, view):
    """Names, crosshairs or the facts of an attack, each kind as often as another."""
    units = [unit for side in view.fight.sides for unit in side.units]
    consoles = [each.console for each in (view.next, *view.rolls[:1]) if each and each.console]
    kinds = (
        [each.prepare for each in units],
        [each.aim for unit in units for each in unit.fighters],
        [o for each in (*consoles, view.fight.own) if each for row in each.rows for o in row.options],
        [*(each.fire for each in consoles), rng.choice(units).toggle_tray_rolls if units else None],
    )
    return [each for each in rng.choice(kinds) if each]


def players_move(rng: random.Random, view):
    """A tap on a phone: mostly one that its view offers, or a claim on the latest throw."""
    rolls = [*filter(None, [view.next]), *view.rolls[:3], *view.held, *view.open]
    questions = [each for roll in rolls for each in (roll.choice, roll.whose) if each]
    buttons = [each for roll in rolls for each in roll.actions] + [
        o for each in questions for o in each.options
    ]
    chance = rng.random()
    if view.fight and rng.random() < 0.4 and (fighting := fight_buttons(rng, view)):
        return rng.choice(fighting).command
    if buttons and chance < 0.5:
        return rng.choice(buttons).command
    fields = label_for(rng, view.pickers, rng.randint(0, 2))
    return {"do": "label", "set": fields, "roll": rng.choice(rolls).id if rolls and chance < 0.8 else None}


def own_throw(rng: random.Random, view):
    """A player's own dice, typed or photographed: mostly those asked for, at times for anyone's roll."""
    asked = next((each.need.dice for each in view.awaited if each.need.dice), None)
    count = min(asked, 12) if asked and rng.random() < 0.8 else rng.randint(1, 5)
    rolls = [*view.awaited, *filter(None, [view.next]), *view.rolls[:1]]
    roll = rng.choice(rolls).id if rolls and rng.random() < 0.3 else None
    if rng.random() < 0.3:
        return commands.Landed(landed(rng, count, owner=rng.choice(view.sheets).name).handful, roll=roll)
    return commands.Throw(tuple(rng.randint(1, 6) for _ in range(count - 1)), rng.randint(1, 6), roll)


def open_table(folder=None):
    clock = Clock(lambda: datetime(2030, 1, 1, tzinfo=UTC))
    return Table(folder, GAMES, random_face=lambda: 4, clock=clock)


def attempt(table, move, seat=GM):
    """The entry, or None if the table turned the move down."""
    try:
        command = move if isinstance(move, commands.Command) else msgspec.convert(move, Tap)
        return table.do(command, seat).entry
    except TrayError:
        return None


@functools.lru_cache(maxsize=1000)
def _decoded(shelf, body):
    return read_roll(body, GAMES) if shelf == "roll" else msgspec.json.decode(body, type=GAMES.types[shelf])


def stored(table):
    """Every record, as the journal holds it."""
    query = "SELECT shelf, body FROM records WHERE shelf != 'head' UNION ALL SELECT 'roll', body FROM rolls"
    with table.reading() as journal:
        return [_decoded(*row) for row in journal.execute(query)]


SEEDS = range(int(os.environ.get("TABLE_SEEDS", 4)))
PLAYS = [(seed, "carbon" if seed % 4 == 3 else "carbon-grey") for seed in SEEDS]
PLAYS += [(seed, "classic-d6") for seed in SEEDS[: len(SEEDS) // 2]]
"""Set TABLE_SEEDS to try more games than the usual few."""
PHONES = (Seat("player", 1), Seat("player", 2))
