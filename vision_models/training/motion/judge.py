"""Compares what the tray announced with what was thrown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tray.throws.throw import DetectedThrow
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import Landing

_LONGEST_WAIT_SECONDS = 3


@dataclass
class Verdict:
    """Each fault is a frame. `delays` are the frames from each rest to the first word of all its dice."""

    missed: list[int] = field(default_factory=list)
    doubled: list[int] = field(default_factory=list)
    phantom: list[int] = field(default_factory=list)
    silently_wrong: list[int] = field(default_factory=list)
    in_doubt: list[int] = field(default_factory=list)
    delays: list[int] = field(default_factory=list)

    @property
    def faults(self) -> dict[str, list[int]]:
        return {kind: frames for kind, frames in vars(self).items() if frames and kind != "delays"}


def judge(throws: Iterable[DetectedThrow], landings: Sequence[Landing]) -> Verdict:
    verdict = Verdict()
    lines: dict[int, list[DetectedThrow]] = {}
    for throw in throws:
        lines.setdefault(throw.number, []).append(throw)
    heard: set[Landing] = set()
    for said in lines.values():
        frame, last = said[0].frame, said[-1]
        landing = next((each for each in reversed(landings) if each.released <= frame), None)
        if landing is None or frame > landing.rested + _LONGEST_WAIT_SECONDS * FPS:
            verdict.phantom.append(frame)
        elif landing in heard:
            verdict.doubled.append(frame)
        else:
            heard.add(landing)
            whole = next((each for each in said if len(each.dice) >= len(landing.faces)), last)
            verdict.delays.append(whole.frame - landing.rested)
            if any(each.sure and not _is_right(each, landing) for each in said if each.frame >= whole.frame):
                verdict.silently_wrong.append(frame)
            elif not last.sure:
                verdict.in_doubt.append(frame)
    verdict.missed = [each.rested for each in landings if each not in heard]
    return verdict


def _is_right(throw: DetectedThrow, landing: Landing) -> bool:
    wild = [throw.dice[index].face for index in throw.wild]
    faces = tuple(sorted(die.face for die in throw.dice))
    return faces == landing.faces and (not throw.wild_sure or wild == [landing.wild])
