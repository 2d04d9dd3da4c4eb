"""Rolls that several kinds share: a check that the rules call for, and bare faces."""

from dataclasses import replace

from msgspec import structs

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import best_skill, operating_skill, skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import Rolled, rolled, unjudged
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.sheets import skill_title
from tray.table.model.verdicts import Answer


def step_check(ruling: Ruling, step: cg.Step, tags: tuple[str, ...] = (), *, follow: bool = True) -> Rolled:
    """A check that the rules have called for, with what hangs on it."""
    skill = ruling.label.skill
    if not skill and not (ruling.vehicle and {"drive", "pilot"} <= set(step.skills)):
        driving = [each for each in step.skills if each in ("drive", "pilot") and ruling.vehicle]
        skill = best_skill(
            ruling.sheet, driving or step.skills[:1] + tuple(s for s in step.skills if s != "drive")
        )
    if step.purpose == "stay_standing":
        # The wound that calls for this roll costs its die only afterwards.
        ruling.sheet = replace(ruling.sheet, injury="none")
    name = skill_title(skill or operating_skill(ruling))
    pool = skill_pool(ruling, skill, (step.purpose, *tags))
    result = rolled(ruling, pool, f"{label(step.purpose)}: {name}", step.dn, what=name)
    if follow and result.outcome:
        consequence = step.on_success if result.outcome.succeeded else step.on_failure
        consequences.follow(ruling, consequence, ruling.selves, consequences.carried(ruling))
    return result


def thrown_faces(ruling: Ruling, title: str, dice: int) -> tuple[GreyVerdict, tuple[int, ...]]:
    """The faces, once there are just `dice` of them. A total set by hand is spread over that many."""
    verdict = unjudged(
        ruling, cg.Pool(Code(dice)), title, "plain", f"for the {title.partition(':')[0].lower()}"
    )
    total, faces = ruling.label.total, ruling.faces("pool")
    if total is not None:
        if not dice <= total <= 6 * dice:
            raise RulesError(f"{dice}D cannot make {total}. Set a total from {dice} to {6 * dice}.")
        return verdict, tuple((total + index) // dice for index in range(dice))
    if len(faces) > dice:
        prompt = f"{len(faces)} dice for {dice}D: leave {len(faces) - dice} out, or count the first"
        options = (Answer("as_is", "Count the first"),)
        query = verdict.choice and structs.replace(verdict.choice, prompt=prompt, options=options)
        verdict = structs.replace(verdict, choice=query, total=sum(faces[:dice]))
    elif verdict.need:
        verdict = structs.replace(verdict, choice=None)
    return verdict, faces[:dice] if verdict.final and len(faces) >= dice else ()
