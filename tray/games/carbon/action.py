"""An action: points on two tracks, a success die and a degree die, and what its catalyst does."""

from msgspec.structs import replace

from tray.forgiving import slug
from tray.games.carbon.model import CarbonLabel, CarbonRoll, CarbonSheet, CarbonTally, CarbonVerdict
from tray.games.carbon.sheets import CATALYSTS, state_of
from tray.rules import NextThrow, RulesError, carbon
from tray.rules.carbon.actions import assign_dice, is_botched
from tray.table.model import dice
from tray.table.model.house import house_of
from tray.table.model.values import MOST
from tray.table.model.verdicts import Effect, Need, Note, Verdict


def catalyst_of(said: CarbonLabel, owner: CarbonSheet | None) -> carbon.Catalyst | None:
    """The one on the label or, against a target with no floor set, the owner's first."""
    own = owner.catalysts if owner else ()
    if said.catalyst:
        named = (each for each in own if slug(each.name) == slug(said.catalyst))
        return next(named, None) or CATALYSTS.called(said.catalyst)
    return own[0] if own and said.targets and said.floor is None else None


def split_of(points: int | None, available: int) -> carbon.Split:
    """Points that nobody has placed are split evenly."""
    success = (available + 1) // 2 if points is None else min(points, available)
    return carbon.split(success, available - success)


def levels(roll: CarbonRoll) -> tuple[dict[str, int], dict[str, int]]:
    """The talents and the statuses that the label says count."""
    sheet, tags = roll.facts.sheet(roll.label.who) or CarbonSheet(), set(map(slug, roll.label.talents))
    talents, statuses = (
        {name: level for name, level in levels.items() if slug(name) in tags}
        for levels in (sheet.talents, sheet.statuses)
    )
    return talents, statuses


def judge_action(roll: CarbonRoll) -> CarbonVerdict:
    """One throw is judged against each target."""
    said, facts = roll.label, roll.facts
    house = house_of(carbon.HouseRules, facts.scene.rules)
    targets = [sheet for number in said.targets if (sheet := facts.sheet(number))]
    catalyst = catalyst_of(said, facts.sheet(said.who))
    talents, statuses = levels(roll)
    helpless = bool(targets) and not (catalyst and catalyst.heals) and all(each.life <= 0 for each in targets)
    available = carbon.points_available(
        talents.values(), statuses.values(), said.extra_points, target_unconscious=helpless, house=house
    )
    split = split_of(said.points, available)
    floor = catalyst.floor if catalyst and said.floor is None else said.floor
    guards = [(each.guard_success + said.bonus, each.guard_degree) for each in targets] or [(said.bonus, 0)]
    parts = [f"{name} {level:+}" for name, level in {**talents, **statuses}.items()]
    parts += [f"Unconscious target +{house.unconscious_points}"] if helpless else []
    parts += [f"Extra {said.extra_points:+}"] if said.extra_points else []
    parts += [f"Success {split.success_points} points ({split.success_mod:+})"]
    parts += [f"Degree {split.degree_points} points ({split.degree_mod:+})"]
    notes = [Note(text) for text in split.warnings]
    if (actor := facts.sheet(said.who)) and (state := state_of(actor)) != "conscious":
        words = "Dead" if state == "dead" else "Unconscious"
        notes.append(Note(f"{words}: cannot act", actor.id, private=not actor.public))
    if said.catalyst and not catalyst:
        notes.append(Note("There is no such catalyst. Add it to the sheet"))
    thrown = {each.die.face for each in dice.counted(roll.handfuls)}
    tally = CarbonTally(
        kind="action",
        title=catalyst.name if catalyst else "Action",
        parts=tuple(parts),
        wild_matters=house.dice_mode != "sequence" and len(thrown) > 1,
        points=available,
        guard_success=guards[0][0],
        guard_degree=guards[0][1],
    )
    verdict: CarbonVerdict = Verdict(
        tally, dn=floor, private_dn=house.secret_floor, graded=True, notes=tuple(notes)
    )
    faces = _faces(roll, house)
    if isinstance(faces, Need):
        return replace(verdict, need=faces)

    actions = [
        carbon.action(*faces, floor, split.success_mod + success, split.degree_mod + degree, house=house)
        for success, degree in guards
    ]
    first, effects = actions[0], []
    for target, action in zip(targets, actions, strict=False):
        if len(targets) > 1:
            notes.append(Note(action.verdict or action.tally, target.id))
        if catalyst and (amount := min(catalyst.amount(action.degree_total, action.succeeded), MOST)):
            change = amount if catalyst.heals else -amount
            effects.append(Effect(target.id, "life", "life", change, f"{change:+} life points"))
    headline = first.verdict or f"Success {first.success_total}, degree {first.degree_total}"
    if catalyst and first.succeeded:
        headline += f": {catalyst.amount(first.degree_total)} {'healed' if catalyst.heals else 'damage'}"
    botched = is_botched(faces[1] + split.degree_mod + guards[0][1])
    verdict = verdict.counted(first.success_total, first.tally).saying(headline)
    return replace(
        verdict.tallied(event=first.event, degree_total=0 if botched else first.degree_total),
        working="" if first.working == headline else first.working,
        degree=first.outcome,
        succeeded=first.succeeded,
        notes=tuple(notes),
        effects=tuple(effects),
    )


def _faces(roll: CarbonRoll, house: carbon.HouseRules) -> tuple[int, int] | Need:
    """The success face and the degree face. Dice that cannot be told apart are thrown again."""
    counted = dice.counted(roll.handfuls)
    in_turn = house.dice_mode == "sequence"
    coloured = [each for each in counted if each.wild and not in_turn]
    wild = coloured[0] if len(coloured) == 1 else None
    try:
        if in_turn and len({each.address[0] for each in counted}) < len(counted):
            raise RulesError("This table throws one die at a time. Throw the success die")
        plain = [each.die.face for each in counted if each is not wild]
        faces = assign_dice(plain, wild and wild.die.face, house=house)
    except RulesError as error:
        addresses = tuple(each.address for each in counted)
        return Need(str(error).rstrip("."), 1 if in_turn else 2, exact=True, replaces=addresses)
    if isinstance(faces, NextThrow):
        return Need(faces.prompt, faces.dice, exact=bool(counted), wilds=int(faces.wild or faces.dice == 2))
    return faces
