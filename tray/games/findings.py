"""Gathers what follows from a roll while it is being judged."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tray import rules
from tray.table.model.labels import MOST_TARGETS, Label
from tray.table.model.sheets import Cost, Sheet
from tray.table.model.values import MOST, plain
from tray.table.model.verdicts import Answer, Effect, FollowUpRoll, Note, Question, Report, Verdict

_Label = TypeVar("_Label", bound=Label)
_Verdict = TypeVar("_Verdict", bound=Verdict)


class Findings(Generic[_Label]):
    """Notes, effects, further rolls and optional questions. An effect with no sheet is on the scene."""

    def __init__(self) -> None:
        self.extras: list[Question] = []
        self.report: Report | None = None
        self._effects: list[Effect] = []
        self._follow_ups: dict[str, FollowUpRoll] = {}
        self._notes: list[Note] = []

    def note(self, text: str, about: Sheet | None = None, *, private: bool = False) -> None:
        """Says something beside the result. A `private` note is for the GM alone."""
        self._notes.append(Note(text, about and about.id, private))

    def add(self, sheet: Sheet | None, counter: str, amount: int, text: str, *, price: bool = False) -> None:
        """Adds to a counter."""
        if amount:
            self.do(sheet, "add", counter, amount, text, price=price)

    def set(self, sheet: Sheet | None, field: str, value: Any, text: str = "") -> None:
        """Sets a field."""
        self.do(sheet, "set", field, value, text)

    def do(
        self, sheet: Sheet | None, do: str, field: str, value: Any, text: str = "", *, price: bool = False
    ) -> None:
        """Any effect, such as one of the game's own."""
        self._effects.append(Effect(sheet and sheet.id, do, field, plain(value), text, price))

    def offer(self, question: Question) -> None:
        """An optional question. Options that share the id of an earlier one join it."""
        same = next((each for each in self.extras if each.id == question.id), None)
        options = (*same.options, *question.options) if same else question.options
        self.extras = [
            *(each for each in self.extras if each is not same),
            replace(question, options=options),
        ]

    def apply(self, effects: Iterable[Effect]) -> None:
        """Adds effects that are ready made, as for a sheet that the roll does not name."""
        self._effects += effects

    def follow_up(self, step: str, label: _Label) -> None:
        """Calls for another roll. `step` must tell it from this roll's other ones."""
        self._follow_ups[step] = FollowUpRoll(step, label)

    def finished(self, verdict: _Verdict) -> _Verdict:
        """The verdict with all that has been found."""
        return replace(
            verdict,
            notes=tuple(dict.fromkeys(self._notes)),
            effects=tuple(self._effects),
            follow_ups=tuple(self._follow_ups.values()),
            extras=tuple(self.extras),
            report=self.report,
        )


def setting(sheet: Sheet | None, /, **fields: object) -> tuple[Effect, ...]:
    """The effects that set these fields of a sheet or, with None, of the scene."""
    return tuple(Effect(sheet and sheet.id, "set", name, value) for name, value in fields.items())


def asked(choice: rules.Choice, costs: Mapping[str, Cost] | None = None) -> Question:
    """A choice of the rules as the table's question, with `costs` on the options that have one."""
    options = (
        Answer(each.id, each.label, each.detail, (costs or {}).get(each.id)) for each in choice.options
    )
    return Question(choice.id, choice.chooser, choice.prompt, tuple(options))


def ids(sheets: Iterable[Sheet]) -> tuple[int, ...]:
    """The sheets' ids, as a label's `targets` holds them."""
    return tuple(sheet.id for sheet in sheets)


def in_groups(sheets: Sequence[Sheet]) -> list[tuple[int, ...]]:
    """The sheets' ids, cut into runs that are each short enough for one label's `targets`."""
    return [ids(sheets[start : start + MOST_TARGETS]) for start in range(0, len(sheets), MOST_TARGETS)]


def within_limits(number: int) -> int:
    """The number, brought within the range that a label can store."""
    return max(min(number, MOST), -MOST)
