"""One round of a chase."""

from typing import Literal

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.contests import Contest, contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyTally, GreyVerdict
from tray.games.carbon_grey.sheets.reading import ruled_vehicle
from tray.rules.carbon_grey import vehicles
from tray.table.model.picks import Picker, numbers
from tray.table.model.values import MOST
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict

_FASTER = "engineer_on_speed"


def pursuit(ruling: Ruling) -> GreyVerdict:
    """`who` pursues the target."""
    if ruling.is_rival:
        return contest(ruling, "pursuit", "Escape", None, None).verdict
    if INSTEAD in ruling.answers:
        verdict: GreyVerdict = Verdict(GreyTally(title="Pursuit"), working="The quarry does not flee")
        result = Contest(verdict, over=True, won=True)
    else:
        result = contest(ruling, "pursuit", "Pursuit", None, None)
    verdict, over, won = result
    gap = ruling.label.gap_m if ruling.scene.gap is None else ruling.scene.gap
    quarry = ruled_vehicle(ruling.target)
    if gap is None or not ruling.vehicle or not quarry:
        ruling.note("To move the gap, name both vehicles and set the gap")
        return verdict
    move = vehicles.speeds(ruling.vehicle, engineer=_FASTER in ruling.tags).basic_m
    if not vehicles.can_pursue(gap, move):
        ruling.note("The quarry is too far ahead to be pursued")
    if not ruling.thrown:
        option = Answer("waits", "The quarry does not flee: no roll")
        ruling.offer(Question(INSTEAD, "gm", "Pursuit", (option,)))
    if over:
        boosted = any(_FASTER in each.label.tags for each in ruling.rivals)
        _move_the_gap(ruling, max(gap, 0), move, vehicles.speeds(quarry, engineer=boosted).basic_m, won)
    return verdict


def _move_the_gap(ruling: Ruling, gap: int, move: int, their_move: int, won: bool | None) -> None:
    winner: Literal["pursuer", "quarry"] | None = None if won is None else "pursuer" if won else "quarry"
    other_way = "other_way" in ruling.answers
    if winner and not other_way and INSTEAD not in ruling.answers:
        option = Answer("yes", "The pursuer drops back instead" if won else "The quarry closes in instead")
        ruling.offer(Question("other_way", ruling.chooser if won else "gm", "The gap", (option,)))
    result = vehicles.pursuit(gap, move, their_move, winner, other_way=other_way)
    ending = {"on": "", "caught": ": caught", "escaped": ": it escapes"}[result.state]
    if ruling.who and "torpedo" in ruling.tags:
        fuel = (ruling.who.runs_for or vehicles.TORPEDO_ROUNDS) - 1
        ending = ending or ("" if fuel else ": the torpedo is out of fuel")
        ruling.set(ruling.who, "runs_for", None if ending else fuel)
    ruling.set(None, "gap", None if ending else min(result.gap_m, MOST), f"Gap {result.working}{ending}")


_GAP = Picker("gap_m", "Starting gap in metres", numbers((20, 50, 100, 200, 300)), typed="number")

PURSUIT = Kind(
    "pursuit",
    pursuit,
    (inputs.skill, inputs.targets, inputs.dn, _GAP),
    main=("targets", "gap_m"),
    effort=acting.basic,
    circumstances=("copilot", "engineer", _FASTER, "torpedo"),
    skills=("drive", "pilot"),
)
