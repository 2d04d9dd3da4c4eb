"""Taking, giving and leaving seats."""

from datetime import timedelta
from typing import Literal

import msgspec
import segno
from flask import Response, after_this_request, request

from tray.server.api import Call, Routes
from tray.server.codes import invitation_id
from tray.server.guard import COOKIE, address_in
from tray.server.seats import INVITATION_MINUTES, Arrival, Seated
from tray.table.model.errors import Invalid
from tray.table.model.fields import Id, Name, tidy
from tray.table.seat import Seat

routes = Routes()
# The longest that browsers allow.
_COOKIE_LIFE = timedelta(days=400)


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`code` is the recovery code or an invitation's. `name` is the device's, for the GM's list."""

    code: Name | None = None
    name: Name = ""


class Guest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A player's seat belongs to the character `sheet`."""

    role: Literal["gm", "player"]
    sheet: Id | None = None


class Invitation(msgspec.Struct, frozen=True):
    """It works once, within `minutes`. `qr` is a picture of `url`, as a data URI.

    The seat that it gives names it by its `id`.
    """

    code: str
    url: str
    qr: str
    minutes: int
    id: str


class Recovery(msgspec.Struct, frozen=True):
    recovery: str


class Address(msgspec.Struct, frozen=True):
    """`url` is the players' screen and `qr` a picture of it, as a data URI. `urls` all lead to the page."""

    url: str
    qr: str
    urls: list[str]


@routes.post("/seat", who="anyone")
def take_seat(call: Call, body: Claim) -> Seated:
    """Claims the GM's seat while it is open, or takes the seat that a code gives."""
    name, at = tidy(body.name), call.table.clock.stamp(call.table.head.at)
    if body.code is None:
        seated = call.seats.claim(name, at)
    else:
        campaigns = {number: sheet.campaign for number, sheet in call.table.state().sheets.items()}
        seated = call.seats.enter(body.code, Arrival(name, at, call.holder, campaigns))
    _set_cookie(seated.token, _COOKIE_LIFE)
    return seated


@routes.delete("/seat", who="seated")
def leave_seat(call: Call) -> None:
    """Gives up this device's seat. When the last GM leaves, the GM's seat is open."""
    assert call.holder
    call.seats.revoke(call.holder.id)
    _set_cookie("", timedelta(0))


@routes.delete("/seats/{seat}")
def revoke_seat(call: Call, seat: Id) -> None:
    """Takes a seat away, and ends its streams."""
    call.seats.revoke(seat)


@routes.post("/invitations", status=201)
def invite(call: Call, body: Guest) -> Invitation:
    """Invites another GM's device, or a player."""
    assert call.holder
    characters = [sheet.id for sheet in call.table.state().cast if sheet.kind == "character"]
    if body.role == "player" and body.sheet not in characters:
        raise Invalid("A player's seat belongs to a character. Name the sheet of one.")
    code = call.seats.invite(Seat(body.role, body.sheet if body.role == "player" else None), call.holder)
    # In the fragment, the code is in no request line, so a link preview cannot use it up.
    url = f"{_addresses(call)[0]}#invite={code}"
    return Invitation(code, url, _qr(url), INVITATION_MINUTES, invitation_id(code))


@routes.post("/recovery")
def renew_recovery(call: Call) -> Recovery:
    """A new recovery code. The old one stops working."""
    assert call.holder
    return Recovery(call.seats.new_recovery(call.holder))


@routes.get("/address")
def address(call: Call) -> Address:
    """Where other devices find the tray."""
    urls = _addresses(call)
    url = f"{urls[0]}tv"
    return Address(url, _qr(url), urls)


def _addresses(call: Call) -> list[str]:
    """The page's URLs. The IP address that this device used comes first, since it is known to work."""
    urls, used = call.addresses(), address_in(request.host)
    if used and not used.is_loopback and not used.is_unspecified:
        urls = [request.host_url, *urls]
    return list(dict.fromkeys(urls))


def _qr(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(scale=8, light="white")


def _set_cookie(token: str, life: timedelta) -> None:
    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(COOKIE, token, max_age=life, httponly=True, samesite="Strict")
        return response
