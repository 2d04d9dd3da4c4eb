"""D66: the Wild Die is the tens, and a plain die the ones."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import thrown_faces
from tray.games.carbon_grey.judging.throwing import unjudged
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules import Code
from tray.rules import carbon_grey as cg
from tray.table.model.verdicts import Need


def d66(ruling: Ruling) -> GreyVerdict:
    """Asks for both dice again unless just one is wild. A double needs no Wild Die."""
    if ruling.label.total is not None:
        return unjudged(ruling, cg.Pool(Code(2)), "D66", "plain")
    verdict, faces = thrown_faces(ruling, "D66", 2)
    tens = [each.die.face for each in ruling.dice[:2] if each.wild]
    if faces and len(tens) != 1 and faces[0] != faces[1]:
        addresses = tuple(each.address for each in ruling.dice)
        return replace(
            verdict, need=Need("Throw the Wild Die and a plain die", 2, exact=True, replaces=addresses)
        )
    if not faces:
        return verdict
    ten = (tens or faces)[0]
    value = cg.d66(ten, sum(faces) - ten)
    return verdict.counted(value, f"Tens {ten}, ones {value % 10}").tallied(wild_matters=faces[0] != faces[1])


D66 = Kind("d66", d66, (), live_wild=False, adjustments=())
