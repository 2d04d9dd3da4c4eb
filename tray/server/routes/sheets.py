"""Pasted stat blocks, and how characters are built and advance."""

from typing import Annotated, Any

import msgspec

from tray.records import pasting
from tray.server.api import Call, Routes
from tray.table.model.fields import Id, shaped_like
from tray.table.view import growth

routes = Routes()

_MOST_PASTE_BYTES = 6 * pasting.MOST_CHARACTERS
"""JSON may spell one character with six."""


class PastedText(msgspec.Struct, frozen=True):
    text: str


class Pasting(PastedText, frozen=True):
    """Each of `changes` sets fields of the sheet at that place in the preview. Null leaves that sheet out."""

    changes: tuple[Annotated[dict[str, Any], shaped_like("Sheet")] | None, ...] = ()


class Pasted(msgspec.Struct, frozen=True):
    """`unread` has every line, or part of one, that was not understood."""

    sheets: list[int]
    unread: tuple[str, ...]
    saved: bool


@routes.post("/sheets/preview", who="seated", most_bytes=_MOST_PASTE_BYTES)
def preview_blocks(call: Call, body: PastedText) -> pasting.PastePreview:
    """What pasting stat blocks would add. Nothing changes."""
    return pasting.preview(call.table, body.text)


@routes.post("/sheets/paste", status=201, keyed=True, most_bytes=_MOST_PASTE_BYTES)
def paste_blocks(call: Call, body: Pasting) -> Pasted:
    """Adds a sheet for each stat block in the text, as one step."""
    done, unread = pasting.paste(call.table, body.text, body.changes, call.key)
    return Pasted(done.added, unread, done.saved)


@routes.get("/sheets/{sheet}/growth", who="seated")
def sheet_growth(call: Call, sheet: Id) -> growth.GrowthView:
    """A sheet's budget, and the advances that it could buy. For the GM and for its own player."""
    return growth.growth_view(call.table.state(call.seat), call.seat, sheet)


@routes.get("/awards", who="gm")
def awards(call: Call) -> growth.AwardsView:
    """What each character may earn points for at the end of a session."""
    return growth.awards_view(call.table.state())
