"""Tear gas, mustard gas, and how long a cloud hangs."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import aids
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check
from tray.games.carbon_grey.kinds.chance.amount import thrown_amount
from tray.games.carbon_grey.kinds.hazards.exposure import leave, stay
from tray.games.carbon_grey.model import GreyTally, GreyVerdict
from tray.rules import Code, label
from tray.rules.carbon_grey import Modifier, Pool, Step, explosives
from tray.rules.carbon_grey.abilities import gas_mask
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict


def gas(ruling: Ruling, name: str) -> GreyVerdict:
    """One round in the cloud."""
    step = explosives.gas(name.removesuffix("_gas"))
    if name == "tear_gas" and (mask := gas_mask(ruling.sheet)):
        return _masked(ruling, step, mask)
    stay(ruling, name)
    return step_check(ruling, step).verdict


def cloud(ruling: Ruling, name: str) -> GreyVerdict:
    """The minutes until it has blown away."""
    return thrown_amount(ruling, explosives.gas_cloud(ruling.tags))


def _masked(ruling: Ruling, step: Step, mask: Modifier) -> GreyVerdict:
    """A mask keeps tear gas out altogether, so no dice are needed, and any that are thrown do no harm."""
    aids.spend(ruling, Pool(Code(), applied=(mask,)))
    if INSTEAD in ruling.answers:
        verdict: GreyVerdict = Verdict(GreyTally(title=label(step.purpose)))
    else:
        verdict = step_check(ruling, step, follow=False).verdict
    if ruling.thrown:
        leave(ruling, ruling.who, step.purpose)
        return replace(verdict.saying(f"{mask.name}: unharmed"), succeeded=True)
    ruling.offer(
        Question(INSTEAD, ruling.chooser, mask.name, (Answer("mask", "The mask protects: no roll"),))
    )
    return verdict
