"""Groups pieces into stat blocks, and finds each block's name and abilities among its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice, starmap, takewhile, zip_longest
from typing import NamedTuple

from tray.games.carbon_grey.stat_blocks.figures import DEFENCES
from tray.games.carbon_grey.stat_blocks.pieces import VEHICLE_CODES, Piece, Shape, sentences
from tray.rules.carbon_grey.sheets import ATTRIBUTES, SKILLS

_OF_A_VEHICLE = {"scale", *VEHICLE_CODES}
_OF_AN_ARCHETYPE = {"memento", "equipment"}
_ONCE_IN_A_BLOCK = {*ATTRIBUTES, *_OF_A_VEHICLE, *_OF_AN_ARCHETYPE, *DEFENCES}
_MOST_HEADINGS = 100
"""Of those weighed as a name, so that a paste of nothing but capitals takes no longer than another."""
_BULLET = re.compile(r"• ?([^.:•]{1,60})[.:] ([^•]+)")


class PrintedAbility(NamedTuple):
    """Either part is empty where the PDF has parted them beyond repair."""

    name: str
    text: str


@dataclass
class Block:
    """The pieces of one character, creature or vehicle."""

    pieces: list[Piece] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)

    def add(self, piece: Piece) -> None:
        """Puts a piece at the end."""
        self.pieces.append(piece)
        self.keys.add(piece.key)

    @property
    def is_vehicle(self) -> bool:
        """It has a scale, or a vehicle's codes."""
        return bool(self.keys & _OF_A_VEHICLE)

    @property
    def is_archetype(self) -> bool:
        """A template for a player's character has a memento or equipment, and no rank."""
        return bool(self.keys & _OF_AN_ARCHETYPE) and not self.texts("rank")

    @property
    def has_codes(self) -> bool:
        """Text with no attribute and no vehicle's code is no stat block."""
        return any(
            each.shape == "figure" and each.key in (*ATTRIBUTES, *VEHICLE_CODES) for each in self.pieces
        )

    def texts(self, shape: Shape, key: str = "") -> list[str]:
        """Of the pieces of that shape and key."""
        return [each.text for each in self.pieces if (each.shape, each.key) == (shape, key)]


def blocks_of(pieces: list[Piece]) -> list[Block]:
    """A block ends where something comes that it cannot hold, less the lead-in that belongs to the next."""
    blocks = [Block()]
    for piece in pieces:
        if _cannot_hold(blocks[-1], piece):
            earlier = blocks.pop().pieces
            cut = _lead_in(earlier)
            blocks += [_block(earlier[:cut]), _block(earlier[cut:])]
        blocks[-1].add(piece)
    return blocks


def _block(pieces: list[Piece]) -> Block:
    return Block(pieces, {each.key for each in pieces})


def _cannot_hold(block: Block, piece: Piece) -> bool:
    if piece.shape not in ("figure", "label"):
        return False
    person, npc = bool(block.keys & ATTRIBUTES.keys()), bool(block.keys & {*DEFENCES, "arm"})
    return (
        (piece.key in _ONCE_IN_A_BLOCK and piece.key in block.keys)
        or (piece.key in _OF_A_VEHICLE and person)
        or (piece.key in (*ATTRIBUTES, *_OF_AN_ARCHETYPE) and block.is_vehicle)
        or (piece.key == "memento" and person and npc)
        or (
            piece.key == "story"
            and person
            and (npc or block.is_archetype)
            and _ends_in_a_heading(block.pieces)
        )
    )


def _ends_in_a_heading(pieces: list[Piece]) -> bool:
    return pieces[-1].shape == "heading"


def _lead_in(pieces: list[Piece]) -> int:
    """Where the next block's rank and name begin. Skills, or a paragraph about it, may follow that name."""
    end = len(pieces)
    while end and (pieces[end - 1].shape in ("prose", "unread") or _opens_a_block(pieces[end - 1])):
        end -= 1
    prose = " ".join(each.text for each in pieces[end:] if each.shape == "prose")
    if (
        not end
        or pieces[end - 1].shape not in ("heading", "rank")
        or (prose and not _mentions(prose, pieces[end - 1].text))
    ):
        return len(pieces)
    lead = list(takewhile(lambda each: each.shape in ("heading", "rank"), reversed(pieces[:end])))
    ranks = [count for count, each in enumerate(lead, 1) if each.shape == "rank"]
    if ranks:
        return end - max(ranks[0], min(len(lead), 2) if ranks[0] == 1 else 0)
    # An ability's name may have come adrift from its text, and end the block before.
    adrift = sum(not ability.name for ability in named(_block(pieces[: end - len(lead)]))[1])
    return end - max(len(lead) - adrift, 1)


def _opens_a_block(piece: Piece) -> bool:
    return piece.key in SKILLS or (piece.shape == "label" and piece.key == "defences")


def _mentions(prose: str, name: str) -> bool:
    return name.casefold().removeprefix("the ") in prose.casefold()


def named(block: Block) -> tuple[str, list[PrintedAbility]]:
    """The block's name, or nothing if it has none, and the abilities that its other headings stand for."""
    pieces = [each for each in block.pieces if each.shape != "unread"]
    lines = _lines_of_vehicle_name(pieces) if block.is_vehicle else _lines_of_name(pieces)
    rest = [each for each in pieces if not (each.shape == "heading" and each.text in lines)]
    bulleted = _BULLET.findall(" ".join(block.texts("listed", "abilities")))
    abilities = [
        *_reunited(list(_paired(rest))),
        *(PrintedAbility(name, text.strip()) for name, text in bulleted),
    ]
    return " ".join(lines), abilities


def _likeness_to_a_name(pieces: list[Piece], place: int, prose: str) -> int:
    """A name comes first, or between the rank and the first code, and is the subject of abilities."""
    before, after = pieces[place - 1] if place else None, pieces[place + 1 : place + 2]
    following = after[0] if after else Piece("unread", "")
    signs = (
        (2, before is None),
        (2, before and before.shape == "rank" and place == 1),
        (3, following.key in ("dex", "scale")),
        (1, following.shape == "figure"),
        (3, _mentions(prose, pieces[place].text)),
        (1, f"The {pieces[place].text.title()} " in prose),
        (-2, following.shape == "prose"),
    )
    return sum(weight for weight, holds in signs if holds)


def _lines_of_vehicle_name(pieces: list[Piece]) -> list[str]:
    """A vehicle has no abilities, so its headings are its name, unless they stand in its free text."""
    early = list(takewhile(lambda each: each.key not in ("supply", "weapons", "notes"), pieces))
    among = early if any(each.shape == "heading" for each in early) else pieces
    return list(dict.fromkeys(each.text for each in among if each.shape == "heading"))


def _lines_of_name(pieces: list[Piece]) -> list[str]:
    """The heading most like a name. At the top of a block, a long name runs over several."""
    prose = " ".join(each.text for each in pieces if each.shape == "prose")
    headings = (place for place, each in enumerate(pieces) if each.shape == "heading")
    likeness = {
        place: _likeness_to_a_name(pieces, place, prose) for place in islice(headings, _MOST_HEADINGS)
    }
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best is None or likeness[best] < 0:
        return []
    top = list(takewhile(lambda each: each.shape in ("heading", "rank"), pieces))
    name, lines = pieces[best].text, list(dict.fromkeys(each.text for each in top if each.shape == "heading"))
    ends_in_an_ability = any(each.shape == "prose" for each in pieces[len(top) :][:1])
    spoken_of_alone = _mentions(prose, name) and not _mentions(prose, " ".join(lines))
    return [name] if best >= len(top) or ends_in_an_ability or spoken_of_alone else lines


def _paired(pieces: list[Piece]) -> Iterator[PrintedAbility]:
    """Each paragraph with the headings since the last one. Several in a row share its sentences."""
    waiting: list[str] = []
    for shape, group in groupby((each for each in pieces if each.shape != "unread"), lambda each: each.shape):
        texts = [each.text for each in group]
        if shape == "heading":
            waiting += texts
        elif shape == "prose":
            parts = texts if len(texts) >= len(waiting) else list(sentences(" ".join(texts)))
            if parts is texts or len(parts) == len(waiting):
                yield from starmap(PrintedAbility, zip_longest(waiting, parts, fillvalue=""))
            else:
                yield PrintedAbility(" / ".join(waiting), " ".join(parts))
            waiting = []
    yield from (PrintedAbility(name, "") for name in waiting)


def _reunited(abilities: list[PrintedAbility]) -> list[PrintedAbility]:
    """A lone name and a lone paragraph belong together."""
    names, texts = (
        [each for each in abilities if not each.text],
        [each for each in abilities if not each.name],
    )
    if len(names) != 1 or len(texts) != 1:
        return abilities
    whole = PrintedAbility(names[0].name, texts[0].text)
    return [whole if each is texts[0] else each for each in abilities if each is not names[0]]
