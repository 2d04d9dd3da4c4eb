"""Luck: Gambling dice, of which only the sixes count."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging.pools import plain_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import unjudged
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.d6.pickers import CODE, EXTRA
from tray.rules import Code
from tray.rules.carbon_grey import chance
from tray.rules.carbon_grey.chance import luck_dice
from tray.rules.inputs import count
from tray.table.model.picks import Picker, numbers


def luck(ruling: Ruling) -> GreyVerdict:
    """A total set by hand is the number of sixes thrown."""
    sheet, needed = ruling.sheet, max(ruling.label.sixes_needed or 1, 1)
    code = (
        Code(luck_dice(sheet.code("gambling"), sheet.code("per"), house=ruling.house))
        if sheet.codes
        else None
    )
    verdict = replace(unjudged(ruling, plain_pool(ruling, code), "Luck", "plain", "for luck"), dn=needed)
    if not ruling.thrown:
        return verdict
    sixes = chance.sixes_among(ruling.faces("pool")) if ruling.label.total is None else ruling.label.total
    result = chance.luck_of(len(ruling.dice), sixes, needed)
    verdict = replace(verdict.counted(sixes, count(sixes, "six", "sixes")), working=result.working)
    if not verdict.final:
        return verdict
    return replace(verdict.saying("Lucky" if result.succeeded else "No luck"), succeeded=result.succeeded)


_NEEDED = Picker("sixes_needed", "Sixes needed", numbers((1, 2, 3, 4)), typed="number")

LUCK = Kind("luck", luck, (_NEEDED,), main=("sixes_needed",), live_wild=False, adjustments=(CODE, EXTRA))
