"""Dangers that are nobody's attack. The label's `amount` is a column, a height or a speed."""

from msgspec.structs import replace

from tray.rules import Code, label
from tray.rules.carbon_grey import explosives, recovery
from tray.rules.carbon_grey.attacks import detonation
from tray.rules.carbon_grey.explosives import HANDLE_NITROGLYCERIN, NITROGLYCERIN, nitroglycerin_detonates
from tray.rules.carbon_grey.hazards import (
    after_hazard,
    after_mine_search,
    area_hazards,
    crash_damage,
    fall_damage,
    hazard_step,
    spot_mine_step,
)
from tray.rules.carbon_grey.recovery import EXERTIONS
from tray.rules.carbon_grey.scales import scaled
from tray.table.games.carbon_grey import attacks, sequels
from tray.table.games.carbon_grey.checks import step_check
from tray.table.games.carbon_grey.play import Play, or_nobody
from tray.table.games.carbon_grey.pools import plain_pool, skill_pool
from tray.table.games.carbon_grey.sheets import vehicle_of
from tray.table.games.carbon_grey.tables import thrown_faces
from tray.table.games.carbon_grey.throwing import rolled
from tray.table.labels import Label
from tray.table.verdicts import Verdict

AREAS = tuple(area_hazards())
_STEPS = {
    "tear_gas": explosives.gas("tear"),
    "mustard_gas": explosives.gas("mustard"),
    "spot_mine": spot_mine_step("quick"),
    "spot_mine_crawling": spot_mine_step("crawling"),
    "nitroglycerin": HANDLE_NITROGLYCERIN,
    **{name: recovery.exertion(name) for name in EXERTIONS},
}
HAZARDS = (*AREAS, "fall", "crash", *_STEPS)


def hazard(play: Play) -> Verdict:
    topic = play.label.topic or ""
    if topic in AREAS:
        return _area(play, topic)
    if topic in ("fall", "crash"):
        return _impact(play, topic)
    step = _STEPS.get(topic)
    if not step:
        play.note("Name the hazard")
        return rolled(play, skill_pool(play, play.label.skill), "Hazard").verdict
    verdict, outcome = step_check(play, step, follow=topic != "nitroglycerin")
    if not outcome or not outcome.degree:
        return verdict
    if step.purpose == "spot_mine":
        sequels.follow(play, after_mine_search(outcome.degree, house=play.house), play.selves)
    elif topic == "nitroglycerin" and not outcome.succeeded:
        blown = nitroglycerin_detonates(outcome.degree)
        sequels.follow(play, detonation(NITROGLYCERIN) if blown else step.on_failure, play.selves)
    return verdict


def _area(play: Play, topic: str) -> Verdict:
    """Without a column, this roll is the die that picks one, and each one exposed then rolls."""
    column = play.label.amount
    if column is None:
        verdict, faces = thrown_faces(play, f"{label(topic)}: density", 1)
        if not faces:
            return verdict
        if not hazard_step(topic, faces[0], house=play.house):
            return replace(verdict, headline="No danger")
        for victim in or_nobody([*play.selves, *play.targets]):
            who = victim and victim.id
            play.lead(f"dodge {who}", Label(kind="hazard", topic=topic, who=who, amount=faces[0]))
        return replace(verdict, headline=f"Column {faces[0]}")
    step = hazard_step(topic, column, house=play.house)
    if not step:
        play.note("That column holds no danger")
        return rolled(play, skill_pool(play, play.label.skill), label(topic)).verdict
    verdict, outcome = step_check(play, step, follow=False)
    if outcome and outcome.degree:
        inside = bool(play.vehicle)
        consequence = after_hazard(topic, column, outcome.degree, in_vehicle=inside, house=play.house)
        sequels.follow(play, consequence, play.selves)
    return verdict


def _impact(play: Play, topic: str) -> Verdict:
    measure, code = play.label.amount, Code()
    if measure is None:
        play.note("Set the height in metres" if topic == "fall" else "Set the speed of the crash in km/h")
    elif topic == "fall":
        code = fall_damage(measure, house=play.house)
    else:
        code = crash_damage("t_bone", measure, house=play.house)
    if measure is not None and not code.dice:
        play.note("Too slight to do any damage")
    victims, times = play.targets or play.selves, 1
    if play.vehicle and play.target:
        struck = vehicle_of(play.target)
        code, times = scaled(
            code, play.vehicle.scale, struck.scale if struck else "character", house=play.house
        )
    tags = (f"{play.vehicle.scale}_scale",) if play.vehicle and play.vehicle.scale != "character" else ()
    return attacks.deal(play, plain_pool(play, code, times), f"{label(topic)} damage", victims, tags)
