"""The facts of an attack, each with its default beside the alternatives."""

from collections.abc import Iterator
from typing import Any

from tray.table.engine import commands as c
from tray.table.engine.fighting.attacks import volley_of
from tray.table.engine.fighting.fight import Fight
from tray.table.model.fighting import Attack, KeptFact
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.seat import Seat
from tray.table.view.offers import button
from tray.table.view.state import State
from tray.table.view.views import Action, Console, ConsoleRow, Named, Shot

_ACTIONS_OFFERED = 3


def console_of(roll: Roll, fight: Fight, state: State, seat: Seat) -> Console | None:
    """The one-tap choices for an attack. None unless the roll is one, and this seat plays its roller."""
    attack = fight.attack_of(roll)
    if not attack or not roll.live or roll.attempt or not any(map(seat.plays, roll.rollers)):
        return None
    if not seat.is_gm and roll.thrown and (roll.verdict.dn is not None or roll.veil != "open"):
        return Console((), assumed=roll.assumed)
    sheet = fight.attacker_of(roll)
    volley = [each for each in volley_of(roll, fight, state.queue) if each.tapped or each is roll]
    shots = sorted((each for each in volley if each.tapped), key=lambda each: fight.attacker_of(each).id)
    kept = [each for each in fight.kept_by(attack) if seat.is_gm or each.for_players]
    rows = (
        _does(sheet, fight, seat, roll, attack, alone=not volley[1:]),
        *_actions(sheet, fight, seat, volley=bool(volley[1:])),
        *(_fact(each, roll, fight) for each in kept if seat.is_gm or roll.veil == "open"),
    )
    replaced = ("who", "targets", *attack.said, *(each.id for each in fight.fighting.kept))
    fires = seat.is_gm and bool(shots) and all(each.left_to_tray for each in shots)
    return Console(
        rows=rows,
        fields=tuple(state.games.form.name_of(roll.label, each) for each in replaced),
        shots=tuple(_shot(each, fight) for each in shots)
        if (sheet.group or shots[1:]) and seat.is_gm
        else (),
        fire=button("fire", "Fire", c.Fire(shots[0].id)) if fires else None,
        lacks=next(filter(None, map(fight.lacks, shots)), "") if fires else "",
        assumed=roll.assumed,
    )


def own_console(sheet: Sheet, fight: Fight, seat: Seat) -> Console:
    """What a player can do with no roll prepared."""
    attacks = (button(each.name, each.name, c.Prepare(sheet.id, each.name)) for each in fight.attacks(sheet))
    does = ConsoleRow("does", "Does", (*attacks, *_moves(sheet, fight, seat)), fight.usual_attack(sheet).name)
    return Console((does, *_actions(sheet, fight, seat, volley=False)))


def _does(sheet: Sheet, fight: Fight, seat: Seat, roll: Roll, attack: Attack, *, alone: bool) -> ConsoleRow:
    """The row of what the roll could be instead. The GM also gets the other guns of the sheet's vehicle."""
    # A defence comes before the attack roll, so none is offered under an attack that has hit or missed.
    # An assumed attack may have been a defence all along.
    resolved = attack.aimed and roll.thrown and roll.verdict.dn is not None and not roll.assumed
    owners = {each.name: sheet for each in fight.attacks(sheet) if each.aimed or not resolved}
    for vehicle in fight.vehicles_of(sheet) if seat.is_gm else ():
        owners |= {
            each.name: vehicle for each in fight.attacks(vehicle) if each.gunner and each.name not in owners
        }
    attacks = [button(name, name, c.Prepare(owner.id, name, roll=roll.id)) for name, owner in owners.items()]
    moves = _moves(sheet, fight, seat) if alone and not roll.thrown else ()
    other = button("other", "Not an attack" if roll.thrown else "Other…", c.NotAnAttack(roll.id))
    return ConsoleRow("does", "Does", (*attacks, *moves, other), attack.name)


def _moves(sheet: Sheet, fight: Fight, seat: Seat) -> Iterator[Action]:
    """Buttons for the free actions of the sheet's vehicle, and then for its own."""
    for owner in (*fight.vehicles_of(sheet), sheet):
        for each in fight.game.sheet_actions(owner, fight.campaign):
            if not each.cost and seat.plays(each.by or owner.id):
                name = each.id if owner is sheet else f"{each.id}:{owner.id}"
                yield button(name, each.label, c.Act(owner.id, each.id))


def _actions(sheet: Sheet, fight: Fight, seat: Seat, *, volley: bool) -> Iterator[ConsoleRow]:
    has_thrown = any(sheet.id in each.rollers for each in fight.actions)
    if fight.fighting.declared and sheet.kind != "vehicle" and (seat.is_gm or not has_thrown):
        declared = fight.declared(sheet)
        # One more than is declared is always on offer.
        most = min(max(_ACTIONS_OFFERED, declared + 1), c.MOST_ACTIONS)
        options = (button(str(n), str(n), c.Declare(sheet.id, n, volley)) for n in range(1, most + 1))
        yield ConsoleRow("actions", "Actions", tuple(options), str(declared))


def _fact(kept: KeptFact[Any], roll: Roll, fight: Fight) -> ConsoleRow:
    options = (
        button(
            f"{kept.id}:{each.value}", each.label, c.Mend(roll.id, kept.id, each.value), detail=each.detail
        )
        for each in kept.options
    )
    value, target = kept.read(roll.label), fight.target_of(roll.label)
    holder = target and kept.belongs == "target" and (target.group_name or target.name)
    note = f"kept for {holder}" if holder else "kept"
    return ConsoleRow(kept.id, kept.title, tuple(options), f"{kept.id}:{value}", note if value else "")


def _shot(roll: Roll, fight: Fight) -> Shot:
    who, target = fight.attacker_of(roll), fight.target_of(roll.label)
    verdict = roll.verdict
    return Shot(
        roll.id,
        Named(who.id, who.name),
        target and Named(target.id, target.name),
        verdict.tally.code,
        verdict.dn,
    )
