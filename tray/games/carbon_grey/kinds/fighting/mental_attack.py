"""Intimidation against Psyche."""

from tray.games.carbon_grey.judging import acting, consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.judging.weapons import foreseen
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules import label
from tray.rules.carbon_grey import traumas
from tray.rules.carbon_grey.attacks import easiest_dn


def mental_attack(ruling: Ruling) -> GreyVerdict:
    """One throw is compared with each target's Psyche."""
    said = ruling.label
    psyches = [foreseen(ruling, each, "psyche") if said.dn is None else said.dn for each in ruling.targets]
    pool = skill_pool(ruling, said.skill or "intimidation")
    verdict, outcome = rolled(ruling, pool, "Mental attack", easiest_dn(psyches))
    if verdict.dn is None:
        ruling.note("The GM gives the target's Psyche as the DN")
    elif outcome and outcome.succeeded:
        # An option that turned a failure into a success just reaches the Psyche.
        total = max(outcome.total, verdict.dn)
        for victim, psyche in zip(ruling.targets, psyches, strict=True):
            consequences.shock(ruling, victim, total, corrupt="corrupt" in ruling.tags, psyche=psyche)
        if not ruling.targets:
            ruling.note(label(traumas.trauma(total, verdict.dn, house=ruling.house)))
    return verdict


MENTAL_ATTACK = Kind(
    "mental_attack",
    mental_attack,
    (inputs.skill, inputs.targets, inputs.dn),
    main=("targets", "skill"),
    effort=acting.basic,
    circumstances=("corrupt", "assisted"),
    skills=("intimidation",),
)
