"""What the LEDs are asked to say, and the rhythm in which each says it."""

from dataclasses import dataclass
from typing import Literal

from tray.lights.settings import LedName

Status = Literal["ready", "reading", "doubt", "paused", "fault"]
Degree = Literal[
    "exceptional_success",
    "ordinary_success",
    "partial_success",
    "ordinary_failure",
    "exceptional_failure",
    "catastrophic_failure",
]


@dataclass(frozen=True)
class Signal:
    """All that the lights know. It is made from the public view, so it cannot hold a secret."""

    status: Status = "ready"
    roll: int | str | None = None  # Tells a second Advantage from the first.
    advantage: bool = False
    complication: bool = False
    degree: Degree | None = None


# A pattern repeats, one character a beat: "#" is lit and "." is dark. Each begins lit, so that it
# shows at once. At this beat nothing flashes three times a second, which can provoke a seizure.
BEAT_SECONDS = 0.2
STEADY = "#"
_FAST = "#."
_SLOW = "####...."

# Success is lit with dark beats, and failure is dark with lit ones. More beats mean a more extreme degree.
DEGREE_PATTERNS: dict[Degree, dict[LedName, str]] = {
    "exceptional_success": {"success": "######.#."},
    "ordinary_success": {"success": "########."},
    "partial_success": {"success": _SLOW, "failure": _SLOW},
    "ordinary_failure": {"failure": "#........"},
    "exceptional_failure": {"failure": "#.#......"},
    "catastrophic_failure": {"failure": "#.#.#...."},
}
STATUS_PATTERNS: dict[Status, str] = {
    "ready": STEADY,
    "reading": _FAST,
    "doubt": "#.#...",
    "paused": "#..............",
    "fault": "####.#.#.",
}


def result_patterns(signal: Signal) -> dict[LedName, str]:
    """The patterns that tell the roll. A roll in doubt has none: a false Complication is worse than none."""
    if signal.status == "doubt":
        return {}
    patterns = dict(DEGREE_PATTERNS[signal.degree]) if signal.degree else {}
    if signal.advantage:
        patterns["advantage"] = STEADY
    if signal.complication:
        patterns["complication"] = _FAST
    return patterns


def status_patterns(status: Status, *, has_status_led: bool) -> dict[LedName, str]:
    """The patterns that tell the status. With no status LED, both required LEDs tell any trouble."""
    pattern = STATUS_PATTERNS[status]
    if has_status_led:
        return {"status": pattern}
    return {} if status in ("ready", "reading") else {"advantage": pattern, "complication": pattern}


def is_lit(pattern: str, seconds: float) -> bool:
    """Whether a pattern is lit so long after it began."""
    return pattern[int(seconds / BEAT_SECONDS) % len(pattern)] == "#"
