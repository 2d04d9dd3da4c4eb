"""What is said of an attack once it is prepared: its target, range, cover and number of actions."""

from msgspec.structs import replace

from tray.table.engine import chains, commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.fighting import following
from tray.table.engine.fighting.attacks import (
    other_roll_in_hand,
    volley_of,
)
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.handlers.fighting.preparing import new_attacks
from tray.table.engine.handlers.fighting.shared import (
    attacker_name,
    current_fight,
    own_attack,
    own_sheet,
    set_label,
    waiting_for_seat,
)
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.labels import MOST_TARGETS, Label
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet, members_of


def aim(draft: Draft, command: commands.Aim) -> Handled:
    """Sets the target of the attack in hand. For an area attack, each tap adds a target or removes it."""
    fight, target = current_fight(draft), draft.sheet(command.target)
    if command.roll is not None:
        rolls = [own_attack(draft, fight, command.roll)[0]]
    elif other := other_roll_in_hand(fight, draft.queued(), draft.seat):
        set_label(draft, other, replace(other.label, targets=(target.id,)))
        return Handled(f"{other.title} at {target.name}", other.id)
    elif waits := waiting_for_seat(draft, fight):
        rolls = volley_of(waits[0], fight, draft.queued())
    elif last := _attack_to_correct(draft, fight, draft.find_roll(command.shown)):
        rolls = [last]
    elif draft.seat.sheet:
        sheet = draft.sheet(draft.seat.sheet)
        attack = fight.usual_attack(sheet)
        roll = draft.put(
            new_attacks(draft, fight, [sheet], attack)[0], label=fight.planned(sheet, attack, target)
        )
        return Handled(f"{sheet.name} at {target.name}", roll.id)
    else:
        raise Conflict("No attack waits for a target. Tap the attacker's name first.")
    for roll in rolls:
        set_label(draft, roll, _aimed(fight, roll, target))
    return Handled(f"{attacker_name(fight, rolls)} at {target.name}", rolls[0].id, reroutes=rolls[0].thrown)


def _attack_to_correct(draft: Draft, fight: Fight, shown: Roll | None) -> Roll | None:
    """The thrown attack of this round that a crosshair corrects.

    For the GM, it is the one behind the roll that is `shown`, or else behind the latest dice. For a player it
    is their own, and only while it has no target.
    """
    if not draft.seat.is_gm:
        own = (each for each in fight.actions if draft.seat.sheet in each.rollers)
        roll = next((each for each in own if not each.label.targets and each.verdict.dn is None), None)
    else:
        began = fight.campaign.round_began
        if shown and not shown.held:
            roll = shown if shown.place >= began else None
        else:
            roll = next((each for each in draft.recent(MOST_TARGETS, since=began) if not each.held), None)
        while roll and (parent := chains.parent_of(draft, roll)):
            roll = parent
    return roll if roll and roll.live and not roll.attempt and fight.attack_of(roll) else None


def _aimed(fight: Fight, roll: Roll, target: Sheet) -> Label:
    attack, before = fight.attack_of(roll), roll.label.targets
    assert attack
    if not attack.aimed:
        raise Conflict(f"{attack.name} has no target. Pick a weapon first.")
    others = tuple(each for each in before if each != target.id) if attack.area else ()
    targets = others if attack.area and target.id in before else (*others, target.id)
    if len(targets) > MOST_TARGETS:
        raise Invalid(f"One attack has at most {MOST_TARGETS} targets. Take one out first.")
    label = replace(roll.label, targets=targets)
    # A new target brings its own range and cover. Cover that was set before there was any target stays.
    said = [each for each in fight.kept_by(attack) if each.belongs == "target" and each.read(label)]
    aimed = label if targets[:1] == before[:1] else fight.as_remembered(label, attack)
    for kept in () if before else said:
        aimed = kept.write(aimed, kept.read(label))
    return aimed


def mend(draft: Draft, command: commands.Mend) -> Handled:
    """Sets a kept fact. Range is set for the whole volley, but cover only for this shot's target."""
    fight = current_fight(draft)
    roll, attack = own_attack(draft, fight, command.roll)
    kept = next((each for each in fight.kept_by(attack) if each.id == command.fact), None)
    option = kept and next((each for each in kept.options if each.value == command.value), None)
    if not kept or not option:
        raise Invalid("That attack has no such fact or value. Pick one of those on offer.")
    if not (draft.seat.is_gm or kept.for_players):
        raise Forbidden(f"Only the GM sets {kept.title.lower()}. Ask the GM.")
    for each in [roll] if kept.belongs == "target" else volley_of(roll, fight, draft.queued()):
        set_label(draft, each, kept.write(each.label, command.value))
    return Handled(f"{kept.title}: {option.label}", roll.id, reroutes=roll.thrown)


def declare(draft: Draft, command: commands.Declare) -> Handled:
    """Sets the round's number of actions. Attacks already thrown this round are judged again."""
    fight, sheet = current_fight(draft), own_sheet(draft, command.sheet)
    if not fight.fighting.declared:
        raise Conflict(f"In {draft.game.title} everyone has one action. Go on to the next turn instead.")
    members = members_of(sheet, fight.present) if command.volley else [sheet]
    ids = {each.id for each in members}
    made = [roll for roll in fight.actions if roll.rollers & ids]
    if made and not draft.seat.is_gm:
        raise Forbidden("Actions are declared before the first throw. Ask the GM.")
    for each in members:
        following.drop_attacks_beyond_declared(
            draft, draft.put(each, **{fight.fighting.declared: command.actions})
        )
    for roll in made:
        following.prepare_further_action(draft, current_fight(draft), set_label(draft, roll, roll.label))
    words = f"{command.actions} actions" if command.actions > 1 else "one action"
    return Handled(
        f"{sheet.group_name if members[1:] else sheet.name}: {words}",
        made[0].id if made else None,
        sheet.id,
        reroutes=bool(made),
    )


def fire(draft: Draft, command: commands.Fire) -> Handled:
    """Marks the volley's shots as fired. The table then throws each, as an entry of its own."""
    fight = current_fight(draft)
    roll, _ = own_attack(draft, fight, command.roll)
    shots = [each for each in volley_of(roll, fight, draft.queued()) if each.left_to_tray and not each.thrown]
    if not shots:
        raise Conflict("The tray has nothing to fire there. Throw the dice, or let the tray roll for them.")
    if lacking := next(filter(None, map(fight.lacks, shots)), None):
        raise Conflict(f"{lacking} first, and then fire.")
    for each in shots:
        draft.put(each, fired=True)
    return Handled(f"{attacker_name(fight, shots)} fired", shots[0].id)


def not_an_attack(draft: Draft, command: commands.NotAnAttack) -> Handled:
    """Clears the label but for the roller and the secrecy, and drops the rest of the volley."""
    fight = current_fight(draft)
    roll, _ = own_attack(draft, fight, command.roll)
    for other in volley_of(roll, fight, draft.queued())[1:]:
        draft.put(other, discarded=True)
    label = replace(roll.label.only("secrecy"), who=fight.attacker_of(roll).id)
    roll = set_label(draft, replace(roll, remembered=False, assumed=False), label)
    return Handled("Not an attack", roll.id, reroutes=roll.thrown)
