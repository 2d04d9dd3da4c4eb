"""The live picture, set-up, and counting what lies in the tray."""

import msgspec

from tray.live.status import Status, Step
from tray.server.api import Call, File, Routes
from tray.table.model.errors import Conflict
from tray.table.model.fields import Name, tidy

routes = Routes()


class _Order(msgspec.Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class BeginSetup(_Order, frozen=True, tag="begin_setup"):
    """Until set-up ends, throws teach the tray. The step `player` teaches the dice of `owner`."""

    step: Step = Step.EMPTY
    owner: Name | None = None


class SkipStep(_Order, frozen=True, tag="skip_step"):
    """Goes on to set-up's next step."""


class EndSetup(_Order, frozen=True, tag="end_setup"):
    """Leaves set-up, keeping what it has learnt."""


class ForgetSet(_Order, frozen=True, tag="forget_set"):
    """Forgets a player's dice or, with no `owner`, the table's Wild Die."""

    owner: Name | None = None


class ForgetSetup(_Order, frozen=True, tag="forget_setup"):
    """Forgets all that set-up has learnt."""


class CountNow(_Order, frozen=True, tag="count"):
    """Takes whatever lies in the tray as a new throw."""


@routes.get("/camera/picture", who="gm", gives="image/jpeg")
def live_picture(call: Call) -> File:
    """What the camera sees now."""
    picture = call.live.picture()
    if picture is None:
        raise Conflict(
            call.live.status().problem or "There is no picture. Is the tray running with a camera?"
        )
    return File(picture, "image/jpeg")


@routes.post("/camera")
def direct_camera(
    call: Call, body: BeginSetup | SkipStep | EndSetup | ForgetSet | ForgetSetup | CountNow
) -> Status:
    """Runs set-up, or counts the dice that lie in the tray."""
    live = call.live
    match body:
        case BeginSetup(step=step, owner=owner):
            live.begin_setup(step, owner and tidy(owner))
        case SkipStep():
            live.skip_step()
        case EndSetup():
            live.end_setup()
        case ForgetSet(owner=owner):
            live.forget_set(owner and tidy(owner))
        case ForgetSetup():
            live.forget_setup()
        case CountNow():
            live.count_now()
    return live.status()
