"""Brawl against Brawl, and the winner's move."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import acting, consequences
from tray.games.carbon_grey.judging.contests import contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreySheet, GreyVerdict
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.findings import asked
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import grappling
from tray.rules.carbon_grey.grappling import grapple_choice


def grapple(ruling: Ruling) -> GreyVerdict:
    """In a fight, the hold is kept from round to round."""
    verdict, over, won = contest(ruling, "grapple", "Grapple", "brawl", None)
    if not (over and won) or verdict.choice:
        return verdict
    victim = ruled(ruling.target, ruling.house) if ruling.target else cg.Sheet()
    choice = grapple_choice(ruling.sheet, victim)
    move = ruling.answers.get(choice.id, "")
    if move not in (option.id for option in choice.options):
        return replace(verdict, choice=asked(choice))
    held = ruling.targets[:1]
    victims = {"throw": ruling.selves, "drop": [*ruling.selves, *held]}.get(move, held)
    consequences.follow(ruling, grappling.grapple(ruling.sheet, victim, move), victims)
    if ruling.who and ruling.target and ruling.scene.round:
        ruling.set(ruling.who, "grappling", None if move in grappling.BREAKING_MOVES else ruling.target.id)
        ruling.set(ruling.target, "grappling", None)
        ruling.set(ruling.target, "pinned", move == "pin")
        if (ruling.roll.due or ruling.is_rival) and move != "release":
            _takes_an_action(ruling, ruling.who)
    return verdict


def _takes_an_action(ruling: Ruling, winner: GreySheet) -> None:
    """A roll that was called for is no action, but its winner's move is. Their own turn then costs a die."""
    ruling.set(winner, "actions", winner.actions + 1)
    ruling.set(winner, "spare_actions", winner.spare_actions - 1)
    ruling.set(winner, "full_defence", False)


GRAPPLE = Kind(
    "grapple",
    grapple,
    (inputs.skill, inputs.targets, inputs.dn),
    main=("targets",),
    effort=acting.basic,
    circumstances=("assisted",),
)
