"""The tables of the Flux: surges, how long an effect lasts, and the toll of corruption."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import thrown_faces
from tray.games.carbon_grey.model import GreyLabel, GreyVerdict
from tray.games.findings import asked
from tray.rules import RulesError, label
from tray.rules.carbon_grey import surges
from tray.rules.carbon_grey.chance import flux_duration
from tray.rules.carbon_grey.surges import corruption, wither


def _flux_strength(ruling: Ruling, face: int) -> str:
    count = ruling.scene.surge if ruling.label.surge_count is None else ruling.label.surge_count
    duration = flux_duration(face, count, house=ruling.house)
    consequences.call_for_each(ruling, filter(None, [duration.step]), [])
    return f"{label(duration.strength)}: lasts {duration.lasts}"


def _surge(ruling: Ruling, face: int) -> str:
    surge = surges.surge(face)
    ruling.set(None, "surge", surge.surge_count, f"Surge Count {surge.surge_count}")
    consequences.follow(ruling, surge.consequence, ruling.targets)
    if surge.count_after != surge.surge_count:
        ruling.note(f"When it has passed, set the Surge Count to {surge.count_after}")
    return f"Surge: {surge.consequence.id}"


def steered_surge(ruling: Ruling) -> GreyVerdict:
    """Two dice, of which the caster picks one."""
    verdict, faces = thrown_faces(ruling, "Surge", 2)
    choice = asked(surges.surge_choice(faces))
    picked = [
        face for face in faces if len(choice.options) == 1 or str(face) == ruling.answers.get(choice.id)
    ]
    if picked:
        return replace(verdict.saying(_surge(ruling, picked[0])), total=picked[0])
    return replace(verdict, choice=choice) if faces else verdict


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
        text = f"{result.attribute.upper()} falls to {result.code}"
        ruling.set(ruling.who, "codes", {result.attribute: str(result.code)}, text)
        if result.lost:
            ruling.set(ruling.who, "away", True, "Lost")
    return f"{result.attribute.upper()} loses 1D"


FLUX_TABLES: Mapping[str, tuple[str, Callable[..., str]]] = {
    "surge": ("Surge", _surge),
    "lower_surge": ("Surge Count", _surge_die(-1)),
    "raise_surge": ("Surge Count", _surge_die(1)),
    "flux_strength": ("Flux duration", _flux_strength),
    "corruption": ("Corruption", _corruption),
    "toll": ("Toll", _toll),
    "wither": ("Withering", _wither),
}
"""Each table's title, and what its row does and says."""
