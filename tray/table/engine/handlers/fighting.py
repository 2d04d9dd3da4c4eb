"""The taps of the fight screen: a name, a crosshair, and the facts that are mended with one tap."""

from msgspec.structs import replace

from tray.table.engine import chains, commands
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.fighting import following
from tray.table.engine.fighting.attacks import (
    fight_in,
    other_roll_in_hand,
    prepared_after,
    volley_of,
    waiting_attacks,
)
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.handlers.labelling import (
    JUDGED,
    NOT_YOURS,
    awaited_step,
    check_nobody_waits,
    relabelled,
)
from tray.table.engine.judging import roller_of
from tray.table.engine.routing import waiting
from tray.table.model.errors import Conflict, Forbidden, Invalid
from tray.table.model.fighting import Attack
from tray.table.model.labels import MOST_TARGETS, Label, Secrecy
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet, is_left_to_tray, members_of


def _fight(draft: Draft) -> Fight:
    if fight := fight_in(draft, public=not draft.seat.is_gm):
        return fight
    raise Conflict("No fight is going on. Start one first, or set the roll up by hand.")


def _own_sheet(draft: Draft, number: int) -> Sheet:
    if not draft.seat.plays(number):
        raise Forbidden("A player may only act for their own character. Ask the GM.")
    return draft.sheet(number)


def _own_roll(draft: Draft, number: int) -> Roll:
    """A player may change their own roll until it is judged, and claim a throw that is nobody's."""
    roll = draft.roll(number)
    if not roll.live or roll.attempt or roll.prompted:
        raise Conflict("That roll follows from another. Change that one, or undo it.")
    if draft.seat.is_gm:
        return roll
    if roll.rollers and draft.seat.sheet not in roll.rollers:
        raise Forbidden(NOT_YOURS)
    if roll.thrown and roll.verdict.dn is not None:
        raise Forbidden(JUDGED)
    if roll.unnamed and roll.label.who is None:
        check_nobody_waits(draft, roll)
    return roll


def _own_attack(draft: Draft, fight: Fight, number: int) -> tuple[Roll, Attack]:
    roll = _own_roll(draft, number)
    attack = fight.attack_of(roll)
    if not attack:
        raise Conflict("That roll is no attack in this fight. Tap the attacker's name first.")
    return roll, attack


def _say(draft: Draft, roll: Roll, label: Label) -> Roll:
    """Unlike a label that is set by hand, this leaves a waiting attack where it is in the queue."""
    if roll.thrown:
        return relabelled(draft, roll, label, looks_again=True)
    return draft.put(roll, label=label)


def _names(fight: Fight, rolls: list[Roll]) -> str:
    first = fight.sheets[rolls[0].label.who or 0]
    return (rolls[1:] and first.group_name) or first.name


def prepare(draft: Draft, command: commands.Prepare) -> Handled:
    """A name goes first to whatever already waits for that person's dice."""
    fight, sheet = _fight(draft), _own_sheet(draft, command.sheet)
    attack = _named_attack(fight, sheet, command.attack)
    members = members_of(sheet, fight.present) if command.volley else [sheet]
    if command.roll is not None:
        return _make_it_an_attack(draft, fight, _own_roll(draft, command.roll), members or [sheet], attack)
    ids = {each.id for each in members}
    theirs = [each for each in _waiting_for_seat(draft, fight) if each.rollers & ids]
    steps = (awaited_step(draft, {"who": each.id}) for each in members if not command.attack)
    step = next((each for each in steps if each and each.label.who is not None), None)
    if theirs and command.attack:
        return _make_it_an_attack(draft, fight, theirs[0], members, attack)
    if back := step or next(iter(theirs), None):
        _expect(draft, back)
        return Handled(f"Went back to {back.title}", back.id)
    if fight.crew_of(sheet) and not (command.attack or members[1:]):
        members = [fight.next_of_crew(sheet)]
        attack = min(
            (fight.usual_attack(members[0]), *fight.attacks(members[0])), key=lambda a: not a.vehicle
        )
    rolls = _new_attacks(draft, fight, members or [sheet], attack)
    return Handled(f"{_names(fight, rolls)}: {attack.name}", rolls[0].id)


def prepare_instead(draft: Draft, label: Label) -> Roll:
    """A roll that takes the place of the attack which a tap on its roller's name has prepared."""
    secrecy, roller = _replace_last_tap(draft), roller_of(draft, label)
    for each in _waiting_for_seat(draft, _fight(draft)):
        if roller in each.rollers:
            draft.put(each, discarded=True)
    roll = draft.new_roll(replace(label, secrecy=secrecy), prepared=True, ordered_by=draft.seat.sheet)
    waiting.announce(draft, roll)
    return roll


def _named_attack(fight: Fight, sheet: Sheet, name: str) -> Attack:
    attacks = fight.attacks(sheet)
    attack = (
        next((each for each in attacks if each.name == name), None) if name else fight.usual_attack(sheet)
    )
    if not attack:
        raise Invalid(f"{sheet.name} has no such attack. Use one of: {', '.join(a.name for a in attacks)}.")
    return attack


def _waiting_for_seat(draft: Draft, fight: Fight) -> list[Roll]:
    seat = draft.seat
    rolls = waiting_attacks(fight, draft.queued())
    return [each for each in rolls if any(map(seat.plays, each.rollers)) and each.veil in seat.veils]


def _expect(draft: Draft, roll: Roll) -> None:
    """Real dice are not meant for an attack that the tray throws."""
    if is_left_to_tray(*map(draft.find_sheet, (roll.label.who, roller_of(draft, roll.label)))):
        waiting.ask(draft, roll)
    else:
        waiting.announce(draft, roll)


def _plans(fight: Fight, members: list[Sheet], attack: Attack) -> list[Label]:
    """Those of a group fire who still can. If none can, the tap is taken at its word."""
    standing = [each for each in members if not fight.is_down(each)] or members[:1]
    shooters = [each for each in standing if fight.may_act(each)] or standing
    if not attack.habit:
        return [fight.planned(each, attack, None) for each in shooters]
    targets = fight.spread(shooters) if members[1:] else [fight.usual_target(shooters[0])]
    at_their_posts = members[1:] and any(map(fight.vehicles_of, members))
    return [
        fight.planned(each, fight.usual_attack(each) if at_their_posts else attack, target)
        for each, target in zip(shooters, targets, strict=True)
    ]


def _new_attacks(draft: Draft, fight: Fight, members: list[Sheet], attack: Attack) -> list[Roll]:
    secrecy = _replace_last_tap(draft)
    first, *others = _plans(fight, members, attack)
    roll = draft.new_roll(
        replace(first, secrecy=secrecy), prepared=True, remembered=True, ordered_by=draft.seat.sheet
    )
    _expect(draft, roll)
    return [roll, *(prepared_after(draft, roll, label) for label in others)]


def _replace_last_tap(draft: Draft) -> Secrecy:
    """Drops what this seat had only just prepared, and returns the secrecy that was asked for it."""
    seat = draft.seat
    queue = [each for each in draft.queued() if each.verdict.need and each.veil in seat.veils]
    own = [each for each in queue if each.tapped and not each.attempt]
    if seat.is_gm:
        last = next((each for each in queue[:1] if each in own and not each.ordered_by), None)
    else:
        last = next((each for each in own if each.ordered_by == seat.sheet), None)
    # Once its first dice have landed, the rest of a volley or of someone's actions is still to come.
    if not last or any(each.batch == last.batch for each in draft.recent(1, since=last.batch)):
        return "open"
    for each in own:
        if each.batch == last.batch:
            draft.put(each, discarded=True)
    return last.label.secrecy


def _make_it_an_attack(
    draft: Draft, fight: Fight, roll: Roll, members: list[Sheet], attack: Attack
) -> Handled:
    before = fight.attack_of(roll)
    if before and roll.rollers & {each.id for each in members}:
        rolls = []
        for shot in volley_of(roll, fight, draft.queued()):
            by_vehicle = members[0].kind == "vehicle"
            attacker = fight.sheets[shot.label.who or 0] if by_vehicle else fight.attacker_of(shot)
            other = fight.usual_attack(attacker, rather=attack.name)
            rolls.append(_say(draft, shot, _with_other_attack(fight, attacker, shot.label, before, other)))
    else:
        first, *others = _plans(fight, members, attack)
        roll = _say(draft, roll, replace(first, secrecy=roll.label.secrecy, total=roll.label.total))
        rolls = [roll, *(prepared_after(draft, roll, label) for label in others)]
    roll = draft.put(rolls[0], remembered=True)
    return Handled(f"{_names(fight, rolls)}: {attack.name}", roll.id, reroutes=roll.thrown)


def _with_other_attack(fight: Fight, attacker: Sheet, label: Label, before: Attack, attack: Attack) -> Label:
    """The target stays, unless a grenade is now to be thrown or is put away again."""
    blank, label = type(label)(), replace(label, who=attack.vehicle or attacker.id)
    label = replace(label, **{name: getattr(blank, name) for name in before.said} | dict(attack.said))
    if (attack.habit, attack.aimed) != (before.habit, before.aimed):
        target = fight.usual_target(attacker) if attack.habit else None
        label = replace(label, targets=(target.id,) if target else ())
    for kept in fight.kept_by(before):
        label = label if kept.id in attack.keeps else kept.write(label, "")
    targets = label.targets if attack.area else label.targets[:1]
    return fight.as_remembered(replace(label, targets=targets), attack, keep_said=True)


def aim(draft: Draft, command: commands.Aim) -> Handled:
    """Against an area, each crosshair adds a target or takes it out."""
    fight, target = _fight(draft), draft.sheet(command.target)
    if command.roll is not None:
        rolls = [_own_attack(draft, fight, command.roll)[0]]
    elif other := other_roll_in_hand(fight, draft.queued(), draft.seat):
        _say(draft, other, replace(other.label, targets=(target.id,)))
        return Handled(f"{other.title} at {target.name}", other.id)
    elif waits := _waiting_for_seat(draft, fight):
        rolls = volley_of(waits[0], fight, draft.queued())
    elif last := _last_attack(draft, fight):
        rolls = [last]
    elif draft.seat.sheet:
        sheet = draft.sheet(draft.seat.sheet)
        attack = fight.usual_attack(sheet)
        roll = draft.put(
            _new_attacks(draft, fight, [sheet], attack)[0], label=fight.planned(sheet, attack, target)
        )
        return Handled(f"{sheet.name} at {target.name}", roll.id)
    else:
        raise Conflict("No attack waits for a target. Tap the attacker's name first.")
    for roll in rolls:
        _say(draft, roll, _aimed(fight, roll, target))
    return Handled(f"{_names(fight, rolls)} at {target.name}", rolls[0].id, reroutes=rolls[0].thrown)


def _last_attack(draft: Draft, fight: Fight) -> Roll | None:
    """For the GM, that of the latest dice. For a player, their own if it still lacks its target."""
    if not draft.seat.is_gm:
        own = (each for each in fight.actions if draft.seat.sheet in each.rollers)
        roll = next((each for each in own if not each.label.targets and each.verdict.dn is None), None)
    else:
        named = (
            each for each in draft.recent(MOST_TARGETS, since=fight.campaign.round_began) if not each.held
        )
        roll = next(named, None)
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
    # A range that was only inherited gives way to the pair's own. What was said for want of a target stays.
    said = [each for each in fight.kept_by(attack) if each.belongs == "target" and each.read(label)]
    aimed = label if targets[:1] == before[:1] else fight.as_remembered(label, attack)
    for kept in () if before else said:
        aimed = kept.write(aimed, kept.read(label))
    return aimed


def mend(draft: Draft, command: commands.Mend) -> Handled:
    """A volley has one range, but each of its targets has their own cover."""
    fight = _fight(draft)
    roll, attack = _own_attack(draft, fight, command.roll)
    kept = next((each for each in fight.kept_by(attack) if each.id == command.fact), None)
    option = kept and next((each for each in kept.options if each.value == command.value), None)
    if not kept or not option:
        raise Invalid("That attack has no such fact or value. Pick one of those on offer.")
    if not (draft.seat.is_gm or kept.for_players):
        raise Forbidden(f"Only the GM sets {kept.title.lower()}. Ask the GM.")
    for each in [roll] if kept.belongs == "target" else volley_of(roll, fight, draft.queued()):
        _say(draft, each, kept.write(each.label, command.value))
    return Handled(f"{kept.title}: {option.label}", roll.id, reroutes=roll.thrown)


def declare(draft: Draft, command: commands.Declare) -> Handled:
    """It holds for the whole round, so an attack that has been thrown already is looked at again."""
    fight, sheet = _fight(draft), _own_sheet(draft, command.sheet)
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
        following.prepare_further_action(draft, _fight(draft), _say(draft, roll, roll.label))
    words = f"{command.actions} actions" if command.actions > 1 else "one action"
    return Handled(
        f"{sheet.group_name if members[1:] else sheet.name}: {words}",
        made[0].id if made else None,
        sheet.id,
        reroutes=bool(made),
    )


def fire(draft: Draft, command: commands.Fire) -> Handled:
    """Marks the shots. The table then throws each, as an entry of its own."""
    fight = _fight(draft)
    roll, _ = _own_attack(draft, fight, command.roll)
    shots = [each for each in volley_of(roll, fight, draft.queued()) if each.left_to_tray and not each.thrown]
    if not shots:
        raise Conflict("The tray has nothing to fire there. Throw the dice, or let the tray roll for them.")
    if lacking := next(filter(None, map(fight.lacks, shots)), None):
        raise Conflict(f"{lacking} first, and then fire.")
    for each in shots:
        draft.put(each, fired=True)
    return Handled(f"{_names(fight, shots)} fired", shots[0].id)


def not_an_attack(draft: Draft, command: commands.NotAnAttack) -> Handled:
    """The usual pickers then say what it is. The rest of its volley is dropped."""
    fight = _fight(draft)
    roll, _ = _own_attack(draft, fight, command.roll)
    for other in volley_of(roll, fight, draft.queued())[1:]:
        draft.put(other, discarded=True)
    label = replace(roll.label.only("secrecy"), who=fight.attacker_of(roll).id)
    roll = _say(draft, replace(roll, remembered=False, assumed=False), label)
    return Handled("Not an attack", roll.id, reroutes=roll.thrown)
