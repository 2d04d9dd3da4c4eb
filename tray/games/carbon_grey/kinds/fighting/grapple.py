"""Brawl against Brawl, and the winner's move."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import acting, consequences
from tray.games.carbon_grey.judging.contests import contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.findings import asked
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import grappling
from tray.rules.carbon_grey.grappling import grapple_choice


def grapple(ruling: Ruling) -> GreyVerdict:
    verdict, over, won = contest(ruling, "grapple", "Grapple", "brawl", None)
    if not (over and won) or verdict.choice:
        return verdict
    victim = ruled(ruling.target, ruling.house) if ruling.target else cg.Sheet()
    choice = grapple_choice(ruling.sheet, victim)
    move = ruling.answers.get(choice.id, "")
    if move not in (option.id for option in choice.options):
        return replace(verdict, choice=asked(choice))
    victims = ruling.selves if move == "throw" else ruling.targets[:1]
    consequences.follow(ruling, grappling.grapple(ruling.sheet, victim, move), victims)
    return verdict


GRAPPLE = Kind(
    "grapple",
    grapple,
    (inputs.skill, inputs.targets, inputs.dn),
    main=("targets",),
    effort=acting.basic,
    circumstances=("assisted",),
)
