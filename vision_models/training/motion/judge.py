"""Compares what the tray announced with what was thrown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tray.throws.throw import DetectedThrow
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import Landing

_LONGEST_WAIT_SECONDS = 3


@dataclass
class Verdict:
    """Each fault is a frame. `said` has each landing's first word, and the first with all of its dice."""

    missed: list[int] = field(default_factory=list)
    doubled: list[int] = field(default_factory=list)
    phantom: list[int] = field(default_factory=list)
    silently_wrong: list[int] = field(default_factory=list)
    in_doubt: list[int] = field(default_factory=list)
    said: dict[Landing, tuple[DetectedThrow, DetectedThrow]] = field(default_factory=dict)

    @property
    def delays(self) -> list[int]:
        """The frames from each rest to the first word of all its dice."""
        return [whole.frame - landing.rested for landing, (_, whole) in self.said.items()]

    @property
    def faults(self) -> dict[str, list[int]]:
        """The frames of each kind of fault that occurred."""
        return {kind: frames for kind, frames in vars(self).items() if frames and kind != "said"}

    @property
    def failed(self) -> bool:
        """A throw in doubt is no failure."""
        return bool(self.faults.keys() - {"in_doubt"})

    def spans(self, in_view: dict[Landing, int]) -> dict[str, list[tuple[int, DetectedThrow]]]:
        """Three ways to time each throw, as the frame from which to wait and what is waited for."""
        said = self.said.items()
        return {
            "rest to the first word": [(landing.rested, first) for landing, (first, _) in said],
            "rest to all the dice": [(landing.rested, whole) for landing, (_, whole) in said],
            "in view to all the dice": [(in_view[landing], whole) for landing, (_, whole) in said],
        }

    def report(self) -> str:
        """A line for each kind of fault."""
        kinds = {kind.replace("_", " "): frames for kind, frames in vars(self).items() if kind != "said"}
        return "\n".join(
            f"{kind:15}{len(at):4}" + f"  at frames {at}" * bool(at) for kind, at in kinds.items()
        )


def judge(throws: Iterable[DetectedThrow], landings: Sequence[Landing]) -> Verdict:
    """Holds each announced throw against the last landing before it."""
    verdict = Verdict()
    lines: dict[int, list[DetectedThrow]] = {}
    for throw in throws:
        lines.setdefault(throw.number, []).append(throw)
    for said in lines.values():
        frame, last = said[0].frame, said[-1]
        landing = next((each for each in reversed(landings) if each.released <= frame), None)
        if landing is None or frame > landing.rested + _LONGEST_WAIT_SECONDS * FPS:
            verdict.phantom.append(frame)
        elif landing in verdict.said:
            verdict.doubled.append(frame)
        else:
            whole = next((each for each in said if len(each.dice) >= len(landing.faces)), last)
            verdict.said[landing] = said[0], whole
            if any(each.sure and not _is_right(each, landing) for each in said if each.frame >= whole.frame):
                verdict.silently_wrong.append(frame)
            elif not last.sure:
                verdict.in_doubt.append(frame)
    verdict.missed = [each.rested for each in landings if each not in verdict.said]
    return verdict


def _is_right(throw: DetectedThrow, landing: Landing) -> bool:
    wild = [throw.dice[index].face for index in throw.wild]
    faces = tuple(sorted(die.face for die in throw.dice))
    return faces == landing.faces and (not throw.wild_sure or wild == [landing.wild])
