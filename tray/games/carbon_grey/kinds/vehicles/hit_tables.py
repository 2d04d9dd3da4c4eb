"""What a hit on a vehicle has broken."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyTally, GreyVerdict
from tray.games.carbon_grey.sheets.effects import vehicle_changes
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, DamageLevel
from tray.table.model.verdicts import Need, Verdict

HIT_TABLES = {f"{level}_hit": level for level in DAMAGE_LEVELS[1:-1]}


def vehicle_hit(ruling: Ruling, level: DamageLevel) -> GreyVerdict:
    """The hit tables take one die at a time, for as long as they ask."""
    before = ruling.vehicle or cg.Vehicle()
    thrown = ruling.faces("pool") if ruling.label.total is None else (ruling.label.total,)
    faces: list[int] = []
    hit = cg.vehicle_hit(before, level, ruling.label.hit_damage or 0, house=ruling.house)
    while hit.next_throw and len(faces) < len(thrown):
        faces.append(thrown[len(faces)])
        hit = cg.vehicle_hit(before, level, ruling.label.hit_damage or 0, faces, house=ruling.house)
    tally = ", then ".join(map(str, faces))
    last = faces[-1] if faces else 0
    verdict: GreyVerdict = Verdict(GreyTally(title=f"{label(level)} hit"))
    verdict = verdict.counted(last, tally)
    if hit.next_throw:
        return replace(verdict, need=Need(hit.next_throw.prompt, 1, exact=True, wilds=0))
    if ruling.vehicle and hit.vehicle != before:
        ruling.set(ruling.who, "vehicle", vehicle_changes(before, hit.vehicle))
    for consequence in hit.consequences:
        consequences.follow(ruling, consequence, [ruling.roller] if ruling.roller else [])
    return verdict.saying(label(hit.consequences[0].id) if hit.consequences else "")
