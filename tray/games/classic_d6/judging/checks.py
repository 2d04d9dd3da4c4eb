"""A skill against a DN, or against someone else's roll."""

from msgspec.structs import replace

from tray.games.classic_d6.judging.pools import ClassicPool, action_pool, take_action
from tray.games.classic_d6.judging.ruling import ClassicRuling
from tray.games.classic_d6.judging.throwing import against, offer_a_point, rolled, thrown
from tray.games.classic_d6.model import ClassicVerdict
from tray.games.d6.opposed import call_for_rival, side_in_words


def _pool(ruling: ClassicRuling) -> ClassicPool:
    """In a fight, using a skill is an action, but resisting someone else's is not."""
    if ruling.label.skill and not ruling.roll.prompted:
        take_action(ruling)
    return action_pool(ruling, ruling.label.skill)


def check(ruling: ClassicRuling) -> ClassicVerdict:
    """With no DN, the strip gives the result at each."""
    skill, pool = ruling.label.skill, _pool(ruling)
    return replace(
        rolled(ruling, pool, skill or "Roll", ruling.label.dn, what=skill or "the dice"), graded=True
    )


def opposed(ruling: ClassicRuling) -> ClassicVerdict:
    """Each side's total is the other's DN. The first to throw is the initiator."""
    skill, pool = ruling.label.skill, _pool(ruling)
    verdict = thrown(ruling, pool, f"Opposed {skill}" if skill else "Opposed", skill or side_in_words(ruling))
    # The other side waits for an explosion to end, but is not sent away again by a Character Point.
    if not verdict.need or ruling.rivals:
        call_for_rival(ruling, "opposed", skill)
    if rival := next((each for each in ruling.rivals if each.thrown and each.verdict.final), None):
        wins_ties = ruling.is_rival == (ruling.house.edition.tie_winner == "defender")
        verdict = against(verdict, rival.verdict.tally.total, ("Wins", "Loses"), beat=not wins_ties)
    offer_a_point(ruling, pool, verdict)
    return verdict
