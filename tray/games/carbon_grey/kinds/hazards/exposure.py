"""Dangers that call for a roll in every round of a fight, until their victim is clear of them."""

from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreySheet, GreyTally, GreyVerdict
from tray.rules import label
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict

_CLEAR = "clear"


def stay(ruling: Ruling, danger: str, column: int = 0) -> None:
    """The roller faces the danger again with the next round. Outside a fight, the GM calls for each roll."""
    if ruling.who and ruling.scene.round and ruling.thrown:
        ruling.set(ruling.who, "exposed", {danger: column})


def leave(ruling: Ruling, sheet: GreySheet | None, *dangers: str) -> None:
    """Ends the sheet's exposure to these dangers, so that they call for no more rolls."""
    if sheet and (faced := [each for each in dangers if each in sheet.exposed]):
        ruling.set(sheet, "exposed", dict.fromkeys(faced))


def got_clear(ruling: Ruling) -> GreyVerdict | None:
    """The verdict of a danger's roll that the GM has answered with "Clear of it", or else None.

    Until the roll is thrown, this offers that answer.
    """
    danger = ruling.label.danger
    if danger and ruling.answers.get(INSTEAD) == _CLEAR:
        leave(ruling, ruling.who, danger)
        verdict: GreyVerdict = Verdict(GreyTally(title=label(danger)))
        return verdict.saying("Clear of it")
    if danger and not ruling.thrown:
        ruling.offer(Question(INSTEAD, "gm", label(danger), (Answer(_CLEAR, "Clear of it: no more rolls"),)))
    return None
