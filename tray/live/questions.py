"""Asking what things are that rolled in with no die that could be read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tray.vision.reading import Die, Look, Picture, Suspect

# For a thing of which the reader made nothing at all. It is like no die that anyone would teach as wild.
_UNSEEN = Look((0.2, 0.2, 0.2), (0.2, 0.2, 0.2), "grey")
_CLOSE_UP_EDGES = 2.2


@dataclass(frozen=True)
class FaceQuestion:
    """It is about the first of `things`. `named` are those that have been given a face already.

    No two questions have one `number`, so that a late or doubled tap cannot answer the next.
    """

    number: int
    picture: Picture
    things: Sequence[Die | Suspect]
    named: tuple[Die, ...] = ()

    def answered(self, face: int | None) -> "FaceQuestion":
        """The next question, which has no `things` after the last. None says that the thing is no die."""
        thing, *rest = self.things
        place = thing.x, thing.y, thing.size, thing.signature.angle if thing.signature else 0
        look = replace(thing.look or _UNSEEN, share=None)
        dice = (Die(face, *place, look, None, thing.signature),) if face else ()
        return FaceQuestion(self.number + 1, self.picture, rest, self.named + dice)

    @property
    def close_up(self) -> Picture:
        """The thing that it is about."""
        thing = self.things[0]
        reach = thing.size * _CLOSE_UP_EDGES / 2
        rows, columns = (slice(max(round(at - reach), 0), round(at + reach)) for at in (thing.y, thing.x))
        return self.picture[rows, columns]
