"""The live picture, set-up, and counting what lies in the tray."""

from typing import Annotated

import msgspec

from tray.live.status import Status, Step
from tray.server.api import Call, File, Routes
from tray.table.model.errors import Conflict, NotFound
from tray.table.model.fields import Name, tidy

routes = Routes()


class _CameraCommand(msgspec.Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class BeginSetup(_CameraCommand, frozen=True, tag="begin_setup"):
    """Until set-up ends, throws teach the tray. The step `player` teaches the dice of `owner`."""

    step: Step = Step.EMPTY
    owner: Name | None = None


class SkipStep(_CameraCommand, frozen=True, tag="skip_step"):
    """Goes on to set-up's next step."""


class EndSetup(_CameraCommand, frozen=True, tag="end_setup"):
    """Leaves set-up, keeping what it has learnt."""


class ForgetSet(_CameraCommand, frozen=True, tag="forget_set"):
    """Forgets a player's dice or, with no `owner`, the table's Wild Die."""

    owner: Name | None = None


class ForgetSetup(_CameraCommand, frozen=True, tag="forget_setup"):
    """Forgets all that set-up has learnt."""


class NameFace(_CameraCommand, frozen=True, tag="name_face"):
    """Answers the question of that `number` about an unreadable thing. A `face` of null says it is no die."""

    number: int
    face: Annotated[int, msgspec.Meta(ge=1, le=6)] | None


class ForgetFace(_CameraCommand, frozen=True, tag="forget_face"):
    """Forgets the taught face of that `number`."""

    number: int


class Numbered(msgspec.Struct, frozen=True):
    number: int


class CountNow(_CameraCommand, frozen=True, tag="count"):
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


@routes.get("/camera/unreadable", who="gm", gives="image/jpeg")
def unreadable_picture(call: Call, query: Numbered) -> File:
    """The unreadable thing that the open question is about."""
    picture = call.live.unreadable_picture(query.number)
    if picture is None:
        raise NotFound("That question is not open. The view's camera.unreadable has the one that is.")
    return File(picture, "image/jpeg")


@routes.get("/camera/face", who="gm", gives="image/jpeg")
def face_picture(call: Call, query: Numbered) -> File:
    """A taught face."""
    picture = call.live.face_picture(query.number)
    if picture is None:
        raise NotFound("No such face has been taught. The view's camera.setup.faces lists those that have.")
    return File(picture, "image/jpeg")


@routes.post("/camera")
def direct_camera(
    call: Call,
    body: BeginSetup | SkipStep | EndSetup | ForgetSet | ForgetSetup | NameFace | ForgetFace | CountNow,
) -> Status:
    """Runs set-up, says what an unreadable thing shows, or counts the dice that lie in the tray."""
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
        case NameFace(number=number, face=face):
            live.name_face(number, face)
        case ForgetFace(number=number):
            live.forget_face(number)
        case CountNow():
            live.count_now()
    return live.status()
