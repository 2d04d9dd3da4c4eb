"""Carbon's two kinds of roll: an action, and initiative with its tie-breaks."""

from msgspec.structs import replace

from tray.rules import NextThrow, RulesError, carbon
from tray.rules.carbon.actions import assign_dice
from tray.table import dice
from tray.table.campaign import Campaign
from tray.table.changes import MOST
from tray.table.fields import slug
from tray.table.games.carbon.sheets import state_of
from tray.table.games.game import Case, Due
from tray.table.games.house import house_of
from tray.table.labels import Label
from tray.table.rolls import Roll
from tray.table.sheets import Sheet
from tray.table.verdicts import Choice, Effect, Need, Note, Option, Verdict

_MOST_IN_A_FIGHT = 30
_AGREED = 7
"""Ranks above any tie-break."""


def judge(case: Case) -> Verdict:
    roll = case.roll
    verdict = _initiative(case) if roll.label.kind == "initiative" else _action(roll)
    return replace(verdict, roller=roll.label.who, title=roll.label.title or verdict.title)


def catalyst_of(said: Label, owner: Sheet | None) -> carbon.Catalyst | None:
    """The one on the label or, against a target with no floor set, the owner's first."""
    own = owner.catalysts if owner else ()
    if said.weapon:
        known = (*own, *carbon.CATALYSTS.values())
        return next((each for each in known if slug(each.name) == slug(said.weapon)), None)
    return own[0] if own and said.targets and said.dn is None else None


def split_of(points: int | None, available: int) -> carbon.Split:
    """Points that nobody has placed are split evenly."""
    success = (available + 1) // 2 if points is None else min(points, available)
    return carbon.split(success, available - success)


def _levels(roll: Roll) -> tuple[dict[str, int], dict[str, int]]:
    """The talents and the statuses that the label says count."""
    sheet, tags = roll.facts.sheet(roll.label.who) or Sheet(), set(map(slug, roll.label.tags))
    talents, statuses = (
        {name: level for name, level in levels.items() if slug(name) in tags}
        for levels in (sheet.talents, sheet.statuses)
    )
    return talents, statuses


def _action(roll: Roll) -> Verdict:
    said, facts = roll.label, roll.facts
    house = house_of(carbon.HouseRules, facts.rules)
    targets = [sheet for number in said.targets if (sheet := facts.sheet(number))]
    catalyst = catalyst_of(said, facts.sheet(said.who))
    talents, statuses = _levels(roll)
    helpless = bool(targets) and not (catalyst and catalyst.heals) and all(each.life <= 0 for each in targets)
    available = carbon.points_available(
        talents.values(), statuses.values(), said.extra, target_unconscious=helpless, house=house
    )
    split = split_of(said.points, available)
    floor = catalyst.floor if catalyst and said.dn is None else said.dn
    guards = [(each.guard_success + said.bonus, each.guard_degree) for each in targets] or [(said.bonus, 0)]
    parts = [f"{name} {level:+}" for name, level in {**talents, **statuses}.items()]
    parts += [f"Unconscious target +{house.unconscious_points}"] if helpless else []
    parts += [f"Extra {said.extra:+}"] if said.extra else []
    parts += [f"Success {split.success_points} points ({split.success_mod:+})"]
    parts += [f"Degree {split.degree_points} points ({split.degree_mod:+})"]
    notes = [Note(text) for text in split.warnings]
    if said.weapon and not catalyst:
        notes.append(Note("There is no such catalyst. Add it to the sheet"))
    verdict = Verdict(
        kind="action",
        title=catalyst.name if catalyst else "Action",
        parts=tuple(parts),
        points=available,
        guard_success=guards[0][0],
        guard_degree=guards[0][1],
        dn=floor,
        private_dn=house.secret_floor,
        graded=True,
        notes=tuple(notes),
    )
    faces = _faces(roll, house)
    thrown = {each.die.face for each in dice.counted(roll.handfuls)}
    verdict = replace(verdict, wild_matters=house.dice_mode != "sequence" and len(thrown) > 1)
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
    # Whether the degree die failed it does not depend on the floor, so the strip can be drawn from `rank`.
    botched = faces[1] + split.degree_mod + guards[0][1] <= 0
    return replace(
        verdict,
        total=first.success_total,
        pool_total=first.success_total,
        tally=first.tally,
        working="" if first.working == headline else first.working,
        event=first.event,
        degree=first.outcome,
        succeeded=first.succeeded,
        headline=headline,
        notes=tuple(notes),
        effects=tuple(effects),
        rank=(first.success_total, 0 if botched else first.degree_total),
    )


def _faces(roll: Roll, house: carbon.HouseRules) -> tuple[int, int] | Need:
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


def _scores(roll: Roll) -> tuple[int, ...]:
    """The initiative die with its talent, then each tie-break."""
    first = [each.die.face for each in dice.counted(roll.handfuls, "pool")][:1]
    if roll.label.total is None and not first:
        return ()
    level = max(_levels(roll)[0].values(), default=0)
    score = first[0] + level + roll.label.bonus if roll.label.total is None else roll.label.total
    ties = [each.die.face for each in dice.counted(roll.handfuls, "tie")]
    return (score, *ties, *([_AGREED] if "tie" in roll.answers else []))


def _initiative(case: Case) -> Verdict:
    verdict = Verdict(kind="initiative", title="Initiative", code="1D")
    scores = _scores(case.roll)
    if not scores:
        return replace(verdict, need=Need("Throw one die for initiative", 1, wilds=0))
    tally = f"Initiative {scores[0]}" + "".join(f", then {face}" for face in scores[1:] if face != _AGREED)
    verdict = replace(verdict, total=scores[0], pool_total=scores[0], tally=tally, working=tally, rank=scores)
    others = [_scores(rival) for rival in case.rivals]
    tied = [other for other in others if other[: len(scores)] == scores]
    if not all(others) or not tied or any(other[-1] == _AGREED and len(other) > 1 for other in tied):
        return verdict
    agree = Choice("tie", "gm", "A tie: throw again, or agree", (Option("first", "Goes first"),))
    need = Need("A tie: throw one more die", 1, "tie", exact=True, wilds=0)
    return replace(verdict, headline="Tied", need=need, choice=None if "tie" in case.roll.answers else agree)


def advance(to: str, campaign: Campaign, sheets: list[Sheet]) -> Due:
    """Initiative is thrown once a fight, by everyone who is there and awake."""
    if to != "next_round" or campaign.round:
        return Due()
    able = [
        each for each in sheets if not each.away and each.kind != "vehicle" and state_of(each) == "conscious"
    ]
    return Due(initiative=tuple(Label(kind="initiative", who=each.id) for each in able[:_MOST_IN_A_FIGHT]))
