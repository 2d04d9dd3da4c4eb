"""The contest of wills that Mind Duel leads to, and the winner's move."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.contests import contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.findings import asked
from tray.rules.carbon_grey import casting, flux_powers


def mind_duel(ruling: Ruling) -> GreyVerdict:
    """The caster's side. The target's is a plain opposed roll."""
    verdict, over, won = contest(ruling, "opposed", "Mind Duel", "wil", "wil")
    if over and won is False:
        ruling.note("Forced out of the target's mind")
    if not (over and won) or verdict.choice:
        return verdict
    power = flux_powers.powers(ruling.house)["dominate"]
    choice = casting.duel_choice(power, ruling.sheet)
    move = casting.duel_moves(power, ruling.sheet).get(ruling.answers.get(choice.id, ""))
    if not move:
        return replace(verdict, choice=asked(choice))
    consequences.follow(ruling, move, ruling.targets)
    for sleeper in ruling.targets if move.id == "sleep" else ():
        consequences.injure(ruling, sleeper, "stunned", "Asleep")
        consequences.knock_out(ruling, sleeper, asleep_by=ruling.label.who)
        ruling.do(sleeper, "stun_for", "stun_rounds", casting.sleep_rounds(ruling.sheet))
    return verdict
