"""What a shot takes out of a weapon."""

from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.weapons import auto_mode
from tray.games.carbon_grey.sheets.conditions import broken_weapons
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.attacks import rounds_fired, runs_dry, spend_ammunition


def fire(ruling: Ruling, weapon: cg.Weapon, outcome: cg.Outcome | None) -> None:
    """Spends the ammunition of a settled shot. One with too little is still judged, with a warning."""
    owner, mode = ruling.who, auto_mode(ruling)
    if not owner:
        return
    if weapon.name in broken_weapons(owner):
        ruling.note(f"{weapon.name} is out until it is repaired", owner, private=not owner.public)
    held = owner.rounds_in(weapon.name)
    try:
        left, enough = spend_ammunition(weapon, held, mode, house=ruling.house), held != 0
    except RulesError:
        left, enough = None, False
    if not enough:
        ruling.note(f"{weapon.name} has too little ammunition: reload", owner, private=ruling.npc)
    elif outcome and left is not None and "reload" not in weapon.properties:
        ruling.do(owner, "spend", "ammunition", {weapon.name: rounds_fired(weapon, mode)})
    elif outcome and runs_dry(weapon, outcome, npc=ruling.npc, house=ruling.house):
        ruling.set(owner, "ammunition", {weapon.name: 0})
        left = 0
    if outcome and left == 0:
        ruling.note(f"{weapon.name} is out of ammunition", private=ruling.npc)
