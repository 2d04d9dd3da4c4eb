"""What a fight does by itself after a command: it learns, re-aims, and prepares further actions."""

from msgspec.structs import replace

from tray.table.engine.draft import Draft
from tray.table.engine.fighting.attacks import fight_in, prepared_after, waiting_attacks
from tray.table.engine.fighting.fight import Fight
from tray.table.engine.settle import settle
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet


def settle_and_follow(draft: Draft) -> None:
    """Settles the draft. In a fight, then updates the memory and the waiting attacks, and settles again."""
    settle(draft)
    fight = fight_in(draft)
    if not fight:
        return
    _update_memory(draft, fight)
    mark = draft.mark()
    for roll in waiting_attacks(fight, draft.queued()):
        if roll.remembered:
            _update_waiting_attack(draft, fight, roll)
    for roll in draft.touched_rolls():
        if _has_just_been_made(draft, roll):
            prepare_further_action(draft, fight, roll)
    if draft.records != mark:
        settle(draft)


def _update_memory(draft: Draft, fight: Fight) -> None:
    """Remembers what this command has said of the round's attacks.

    Secrets are left out, since they would show in the next attack's defaults.
    """
    for roll in draft.touched_rolls():
        stored, attack = draft.journal.get("roll", roll.id), fight.attack_of(roll)
        unchanged = isinstance(stored, Roll) and stored.label == roll.label
        if not attack or unchanged or not roll.live or roll.veil == "all":
            continue
        if roll.place >= fight.campaign.round_began:
            said = roll.label if roll.veil == "open" else roll.label.only(*roll.label.SHOWN_WITHOUT_DN)
            kept = [each for each in fight.kept_by(attack) if draft.seat.is_gm or each.for_players]
            target = fight.target_of(said)
            for attacker in _attackers(fight, roll):
                fight.memory = fight.memory.after(said, attack, kept, attacker, target)
    draft.put(draft.campaign, memory=fight.memory.facts)


def _attackers(fight: Fight, roll: Roll) -> list[Sheet]:
    """A vehicle's attack is its gunner's too."""
    return [fight.sheets[each] for each in sorted(roll.rollers) if each in fight.sheets]


def _update_waiting_attack(draft: Draft, fight: Fight, roll: Roll) -> None:
    """A waiting attack follows the memory, and lapses if its attacker falls or delays."""
    attack, label = fight.attack_of(roll), roll.label
    attacker, target = fight.attacker_of(roll), fight.target_of(label)
    assert attack
    before = draft.journal.get("sheet", attacker.id)
    now_delays = attacker.delaying and isinstance(before, Sheet) and not before.delaying
    if now_delays or any(_has_just_fallen(draft, fight, each) for each in _attackers(fight, roll)):
        draft.put(roll, discarded=True)
        return
    if target and not attack.area and _has_just_fallen(draft, fight, target):
        heir = fight.standing_in_for(target.id)
        label = replace(label, targets=(heir.id,) if heir else ())
    if roll.veil == "open":
        label = fight.as_remembered(label, attack)
    if label != roll.label:
        draft.put(roll, label=label)


def _has_just_fallen(draft: Draft, fight: Fight, sheet: Sheet) -> bool:
    before = draft.journal.get("sheet", sheet.id)
    return fight.is_down(sheet) and isinstance(before, Sheet) and not fight.is_down(before)


def _has_just_been_made(draft: Draft, roll: Roll) -> bool:
    """Whether this command threw the attack. Only then is a next action prepared, so a skip holds."""
    stored = draft.journal.get("roll", roll.id)
    before = isinstance(stored, Roll) and stored.remembered and stored.thrown
    return roll.remembered and roll.listed and roll.live and not before


def prepare_further_action(draft: Draft, fight: Fight, made: Roll) -> None:
    """Prepares another attack after `made`, if its attacker has declared more actions than taken."""
    sheet = fight.attacker_of(made) if made.label.who in fight.sheets else None
    if not sheet or not fight.may_act(sheet) or made.id not in (each.id for each in fight.actions):
        return
    if all(sheet.id not in each.rollers for each in waiting_attacks(fight, draft.queued())):
        prepared_after(draft, made, fight.usual_plan(sheet))


def drop_attacks_beyond_declared(draft: Draft, sheet: Sheet) -> None:
    """Discards the sheet's waiting attacks once it has no action left for them."""
    fight = fight_in(draft)
    if fight and fight.acted(sheet) >= fight.allowed(fight.sheets[sheet.id]):
        for roll in waiting_attacks(fight, draft.queued()):
            if sheet.id in roll.rollers and roll.remembered:
                draft.put(roll, discarded=True)


def count_actions(draft: Draft, sheet: Sheet, actions: int) -> None:
    """Notes actions that were taken without a roll."""
    if actions and draft.campaign.round:
        acts, key = draft.campaign.acts, str(sheet.id)
        draft.put(draft.campaign, acts=acts | {key: acts.get(key, 0) + actions})
        drop_attacks_beyond_declared(draft, sheet)
