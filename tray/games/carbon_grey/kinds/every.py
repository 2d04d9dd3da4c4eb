"""The kinds of roll, which of them a label means, and its verdict."""

from collections.abc import Mapping

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import unjudged
from tray.games.carbon_grey.judging.weapons import named_weapon
from tray.games.carbon_grey.kinds.chance.amount import AMOUNT
from tray.games.carbon_grey.kinds.chance.d66 import D66
from tray.games.carbon_grey.kinds.chance.luck import LUCK
from tray.games.carbon_grey.kinds.chance.table import TABLE
from tray.games.carbon_grey.kinds.check import CHECK
from tray.games.carbon_grey.kinds.fighting.attack import ATTACK
from tray.games.carbon_grey.kinds.fighting.damage import DAMAGE
from tray.games.carbon_grey.kinds.fighting.grapple import GRAPPLE
from tray.games.carbon_grey.kinds.fighting.initiative import INITIATIVE
from tray.games.carbon_grey.kinds.fighting.mental_attack import MENTAL_ATTACK
from tray.games.carbon_grey.kinds.fighting.soak import SOAK
from tray.games.carbon_grey.kinds.flux.power import FLUX
from tray.games.carbon_grey.kinds.hazards.exposure import got_clear
from tray.games.carbon_grey.kinds.hazards.hazard import HAZARD
from tray.games.carbon_grey.kinds.healing import HEALING, treats_trauma
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.kinds.opposed import OPPOSED
from tray.games.carbon_grey.kinds.vehicles.pursuit import PURSUIT
from tray.games.carbon_grey.kinds.vehicles.ram import RAM
from tray.games.carbon_grey.kinds.vehicles.repair import REPAIR
from tray.games.carbon_grey.model import GreyLabel, GreyRoll, GreySheet, GreyVerdict
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.conditions import Effort
from tray.table.model.game import RollToJudge
from tray.table.model.house import house_of

KINDS: Mapping[str, Kind] = {
    kind.name: kind
    for kind in (
        CHECK,
        OPPOSED,
        ATTACK,
        DAMAGE,
        SOAK,
        MENTAL_ATTACK,
        GRAPPLE,
        INITIATIVE,
        HEALING,
        HAZARD,
        FLUX,
        PURSUIT,
        RAM,
        REPAIR,
        LUCK,
        TABLE,
        D66,
        AMOUNT,
    )
}


def named_kind(said: GreyLabel) -> Kind | None:
    """The kind that the label names, outright or by its subject."""
    if said.kind:
        return KINDS[said.kind]
    return next((kind for kind in KINDS.values() if kind.subject and getattr(said, kind.subject.field)), None)


def kind_of(ruling: Ruling) -> Kind:
    """Unless it is named, what the other fields suggest: a target alone makes an attack."""
    said = ruling.label
    if named := named_kind(said):
        return named
    if said.weapon or said.range or said.distance_m is not None:
        return ATTACK
    if said.errand or not said.targets:
        return CHECK
    if treats_trauma(ruling):
        return HEALING
    if said.skill:
        otherwise = OPPOSED if said.dn is None else CHECK
        return next((kind for kind in KINDS.values() if said.skill in kind.skills), otherwise)
    return PURSUIT if ruling.vehicle and vehicle_of(ruling.target) else ATTACK


def effort_taken(ruling: Ruling, kind: Kind) -> Effort | None:
    """What action the roll takes. None if the rules have called for it, or if it is no action at all."""
    called_for = ruling.roll.parent or ruling.roll.due or ruling.label.task
    # A round of a chase takes an action of both operators.
    return None if called_for and not (kind is PURSUIT and ruling.is_rival) else kind.effort(ruling)


def _gunner(ruling: Ruling, kind: Kind) -> GreySheet | None:
    """Who fires the vehicle's weapon that this roll uses, if it has a gunner of its own."""
    if not (ruling.who and ruling.vehicle and kind in (ATTACK, DAMAGE)):
        return None
    weapon = named_weapon(ruling.label, ruling.who, ruling.house)
    return ruling.roll.facts.sheet(ruling.who.gunners.get(weapon.name)) if weapon else None


def judge(case: RollToJudge[GreyRoll, GreySheet]) -> GreyVerdict:
    """The verdict of the roll's kind."""
    ruling = Ruling(case)
    kind = kind_of(ruling)
    if gunner := _gunner(ruling, kind):
        ruling = Ruling(case, gunner)
        if kind is ATTACK:
            ruling.note("at the gun", gunner, private=not gunner.public)
    effort = effort_taken(ruling, kind)
    try:
        if effort:
            acting.act(ruling, effort)
        verdict = got_clear(ruling) or kind.judge(ruling)
        acting.steer(ruling)
    except RulesError as error:
        # The dice are still added up, and the note says what stands in the way of a verdict.
        ruling = Ruling(case, gunner)
        ruling.note(str(error), private=ruling.npc)
        verdict = unjudged(ruling, cg.Pool(Code()), label(kind.name), "check" if kind.live_wild else "plain")
    title, roller = ruling.label.title or verdict.tally.title, ruling.roller and ruling.roller.id
    verdict = verdict.tallied(kind=kind.name, title=title, roller=roller, takes_action=effort == "basic")
    return ruling.finished(verdict)


def may_lead_on(roll: GreyRoll) -> bool:
    """A Wild 6 may explode, a Flux effect has its duration, and most kinds have steps."""
    tally = roll.verdict.tally
    if tally.event == "advantage" or (
        tally.event and house_of(cg.HouseRules, roll.facts.scene.rules).flux_effects
    ):
        return True
    return roll.prompted or tally.kind not in (
        each.name for each in (CHECK, OPPOSED, INITIATIVE, LUCK, D66, AMOUNT)
    )
