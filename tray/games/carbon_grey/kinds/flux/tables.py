"""The tables of the Flux: surges, how long an effect lasts, and the toll of corruption."""

from collections.abc import Callable, Mapping

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.flux_effects import ROUNDS_TO_COME
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds.flux.surge import surge_row
from tray.games.carbon_grey.model import GreyLabel
from tray.rules import RulesError, label
from tray.rules.carbon_grey import surges
from tray.rules.carbon_grey.chance import flux_duration
from tray.rules.carbon_grey.surges import corruption, wither
from tray.table.model.verdicts import Report


def _flux_strength(ruling: Ruling, face: int) -> str:
    count = ruling.scene.surge if ruling.label.surge_count is None else ruling.label.surge_count
    duration = flux_duration(face, count, house=ruling.house)
    to_come = duration.rounds_to_come
    if duration.step:
        consequences.call_for(ruling, duration.step, [])
        to_come = next((max(rounds - 1, 0) for rounds in ruling.heard(duration.step.purpose)), None)
    if to_come is not None:
        ruling.report = Report(ROUNDS_TO_COME, to_come)
    return f"{label(duration.strength)}: lasts {duration.lasts}"


def _surge_die(sign: int) -> Callable[[Ruling, int], str]:
    def row(ruling: Ruling, face: int) -> str:
        consequences.move_surge(ruling, sign * face)
        return f"Surge Count {sign * face:+}"

    return row


def _corruption_points(ruling: Ruling) -> int:
    if not ruling.who:
        raise RulesError("Say whose Corruption this is.")
    return ruling.who.corruption


def _corruption(ruling: Ruling, face: int) -> str:
    if not corruption(_corruption_points(ruling), face):
        return "No toll"
    ruling.follow_up("toll", GreyLabel(kind="table", table="toll", who=ruling.label.who))
    return "A toll is due"


def _toll(ruling: Ruling, face: int) -> str:
    toll = surges.toll(_corruption_points(ruling), face)
    ruling.set(ruling.who, *(("away", True, "Lost") if toll.lost else ("corruption", 0, "Corruption 0")))
    consequences.call_for_each(ruling, toll.steps, ruling.selves)
    return toll.text


def _wither(ruling: Ruling, face: int) -> str:
    result = wither(ruling.sheet, face)
    if ruling.who and result.attribute in ruling.who.codes:
        text = f"{result.attribute.upper()} falls to {result.code}{': lost' * result.lost}"
        ruling.do(ruling.who, "wither", "codes", face, text)
    return f"{result.attribute.upper()} loses 1D"


FLUX_TABLES: Mapping[str, tuple[str, Callable[..., str]]] = {
    "surge": ("Surge", surge_row),
    "lower_surge": ("Surge Count", _surge_die(-1)),
    "raise_surge": ("Surge Count", _surge_die(1)),
    "flux_strength": ("Flux duration", _flux_strength),
    "corruption": ("Corruption", _corruption),
    "toll": ("Toll", _toll),
    "wither": ("Withering", _wither),
}
"""Each table's title, and what its row does and says."""
