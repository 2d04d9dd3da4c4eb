"""A die that picks a row of a table."""

from collections.abc import Callable, Mapping

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import thrown_faces
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.chance.d66 import d66
from tray.games.carbon_grey.kinds.flux.surge import steered_surge
from tray.games.carbon_grey.kinds.flux.tables import FLUX_TABLES
from tray.games.carbon_grey.kinds.hazards import mines
from tray.games.carbon_grey.kinds.kind import Asking, Kind, Subject
from tray.games.carbon_grey.kinds.vehicles.hit_tables import HIT_TABLES, vehicle_hit
from tray.games.carbon_grey.model import GreyTally, GreyVerdict
from tray.games.d6.pickers import BONUS
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import chance
from tray.rules.carbon_grey.attacks import scatter_direction
from tray.rules.carbon_grey.injuries import death_step
from tray.rules.carbon_grey.lookups import quirk
from tray.table.model.picks import Picker
from tray.table.model.verdicts import Verdict


def table(ruling: Ruling) -> GreyVerdict:
    """Looks the face up in the label's table, and applies the row. An unknown table gives a row's number."""
    name = ruling.label.table or ""
    if name == "death_check" and _no_longer_dying(ruling):
        return Verdict(GreyTally(title="Death check"))
    if name == "quirk":
        return _quirk(ruling)
    if name in HIT_TABLES:
        return vehicle_hit(ruling, HIT_TABLES[name])
    if name == "surge" and "steered" in ruling.tags:
        return steered_surge(ruling)
    title, row = _TABLES.get(name, ("Table", _numbered))
    verdict, faces = thrown_faces(ruling, title, 2 if name == "death_check" else 1)
    return verdict.saying(row(ruling, *faces)) if faces else verdict


def _no_longer_dying(ruling: Ruling) -> bool:
    """A prompted death check lapses once its patient has been treated."""
    roll = ruling.roll
    hidden = roll.veil != "open" and roll.parent
    treated = ruling.who and ruling.who.injury != "mortally_wounded"
    return bool(roll.prompted and not roll.thrown and not hidden and treated)


def _quirk(ruling: Ruling) -> GreyVerdict:
    verdict = d66(ruling).tallied(title="Quirk")
    return verdict.saying(quirk(verdict.total)) if ruling.thrown and verdict.final else verdict


def _numbered(ruling: Ruling, face: int) -> str:
    return f"Row {face + ruling.label.bonus}"


def _build(ruling: Ruling, face: int) -> str:
    return label(chance.table("build", face, ruling.label.bonus))


def _death_check(ruling: Ruling, *faces: int) -> str:
    patient = ruling.who
    counter = ruling.label.death_counter or ruling.house.death_counter_start + (
        patient.death_checks if patient else 0
    )
    result = cg.death_check(faces, counter)
    ruling.note(result.working)
    if patient and result.dead:
        ruling.do(patient, "injure", "injury", "dead", "Dead")
    elif patient:
        ruling.add(patient, "death_checks", 1, f"The next check needs {counter + 1}")
        consequences.call_for(ruling, death_step(counter + 1), [patient])
    return "Dead" if result.dead else "Still alive"


def _threshold(ruling: Ruling, face: int) -> str:
    risks = [each for each in ruling.sheet.modifiers if each.effect == "threshold"]
    return ", ".join(each.name for each in risks if chance.threshold(each, face)) or "Nothing happens"


def _volatile_weapon(asking: Asking) -> Picker | None:
    return inputs.weapon(asking) if asking.roll.label.table == "ignites" else None


_TABLES: Mapping[str, tuple[str, Callable[..., str]]] = {
    "adventure": ("Table", _numbered),
    "build": ("Build", _build),
    "d3": ("1D3", lambda ruling, face: str(chance.d3(face))),
    "death_check": ("Death check", _death_check),
    **FLUX_TABLES,
    "scatter_direction": ("Scatter direction", lambda ruling, face: label(scatter_direction(face))),
    "mine_triggers": ("Minefield", mines.minefield),
    "ignites": ("Ignition", mines.ignition),
    "threshold": ("Threshold", _threshold),
}


_NAMES = Subject("table", (*_TABLES, "quirk", *HIT_TABLES))

TABLE = Kind(
    "table",
    table,
    (_NAMES.picker("Table"), inputs.targets, _volatile_weapon),
    main=("table",),
    circumstances=("heavy", "steered"),
    subject=_NAMES,
    live_wild=False,
    adjustments=(BONUS,),
)
