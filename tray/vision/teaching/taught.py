"""The faces that a table has been taught, and what they change in a reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import msgspec

from tray.vision.reading import Die, Doubt, Marking, Reading, Signature, Suspect
from tray.vision.teaching.likeness import same_face

MOST_TAUGHT = 100
"""Beyond this many, the oldest is forgotten."""


@dataclass(frozen=True, slots=True)
class TaughtFace:
    """A player's word on what a face is."""

    face: Annotated[int, msgspec.Meta(ge=1, le=6)]
    signature: Signature


TaughtFaces = Annotated[tuple[TaughtFace, ...], msgspec.Meta(max_length=MOST_TAUGHT)]
"""Oldest first."""


def with_answer(taught: Sequence[TaughtFace], answer: TaughtFace) -> TaughtFaces:
    """A new answer replaces every other about that face."""
    replaced = _about(answer.signature, taught)
    return (*(each for each in taught if each not in replaced), answer)[-MOST_TAUGHT:]


def as_taught(reading: Reading, taught: Sequence[TaughtFace]) -> Reading:
    """The reading with the faces that this table knows. What the reader was sure of never changes."""
    if not taught:
        return reading
    things = [_known(each, taught) for each in reading.things]
    return Reading(
        tuple(each for each in things if isinstance(each, Die)),
        tuple(each for each in things if isinstance(each, Suspect)),
    )


def _about(signature: Signature, taught: Sequence[TaughtFace]) -> list[TaughtFace]:
    return [each for each in taught if each.signature == signature or same_face(signature, each.signature)]


def _known(thing: Die | Suspect, taught: Sequence[TaughtFace]) -> Die | Suspect:
    """An answer settles a face without pips. About pips it is one opinion, and the reader's must agree."""
    signature = thing.signature
    faces = [each.face for each in _about(signature, taught)] if signature else []
    if not (signature and faces):
        return thing
    guess = thing.face if isinstance(thing, Die) else None
    counted = thing.doubt is Doubt.UNCLEAR and signature.look.marking is Marking.PIPS
    doubt = None if set(faces) == {guess if counted else faces[-1]} else Doubt.UNCLEAR
    # A logo can pass for a numeral, so the reader's marking holds only if its face does.
    look = replace(
        thing.look or signature.look, marking=signature.look.marking if guess == faces[-1] else None
    )
    return Die(faces[-1], thing.x, thing.y, thing.size, signature.angle, look, doubt, signature)
