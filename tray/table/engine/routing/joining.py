"""Where only one roll can be meant, a throw joins it. Where the table cannot tell, it is held."""

from itertools import takewhile

from msgspec.structs import replace

from tray.rules import MAX_DICE
from tray.table.engine import chains
from tray.table.engine.draft import Draft
from tray.table.engine.fighting.attacks import assumed_attack
from tray.table.engine.routing import unnamed, waiting
from tray.table.engine.routing.candidates import (
    MOST_THROWS,
    Candidate,
    candidates_of,
    likeliest,
    open_to,
    overflows,
    owner_of,
)
from tray.table.model.dice import Handful
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.rolls import Facts, Roll
from tray.table.model.verdicts import Need
from tray.table.store.entries import SECRET_IDS


def route(draft: Draft, handful: Handful) -> Roll:
    """The roll that a fresh throw joins or begins."""
    if len(handful.thrown) > 1:
        waiting.keep_only(draft, lambda roll: not waiting.may_explode_in_secret(roll))
    queued = draft.queued()
    if announced := _announced(queued, handful):
        if announced.roll.tapped:
            waiting.move_on(draft, announced.roll)
        return join(draft, announced, handful)
    secrets = [roll for roll in queued if roll.veil != "open"]
    if secrets:
        return _route_past_secrets(draft, handful, queued, secrets)
    found = likeliest_for(draft, candidates_of(queued), handful)
    if len(found) == 1:
        return join(draft, found[0], handful)
    owner = owner_of(handful, draft.sheets())
    if owner and not found and (assumed := assumed_attack(draft, handful, owner)):
        return assumed
    roll = unnamed.new_unnamed(draft, handful, secret=False)
    if found or draft.campaign.round:
        return unnamed.hold(draft, roll)
    waiting.move_on(draft, roll)
    return roll


def _route_past_secrets(draft: Draft, handful: Handful, queued: list[Roll], secrets: list[Roll]) -> Roll:
    """Routes a throw while secret rolls wait.

    It is public only if it belongs to something that the GM has begun in the open since. Otherwise it joins a
    secret roll, or is held in secret.
    """
    ahead = takewhile(lambda roll: roll.veil == "open", queued)
    since = (roll for roll in ahead if all(roll.batch > each.batch for each in secrets))
    found = likeliest_for(draft, candidates_of(since), handful)
    if len(found) == 1:
        return join(draft, found[0], handful)
    # Whether or not this throw is a secret step's, the secret is now the latest thing.
    for roll in reversed(secrets):
        waiting.ask(draft, roll)
    found = likeliest_for(draft, candidates_of(queued), handful)
    if len(found) == 1 and found[0].roll.veil != "open":
        return join(draft, found[0], handful)
    return unnamed.hold(draft, unnamed.new_unnamed(draft, handful, secret=True))


def likeliest_for(draft: Draft, candidates: list[Candidate], handful: Handful) -> list[Candidate]:
    """Those of `candidates` that the throw could equally well be meant for."""
    sheets = draft.sheets()
    players = [sheet.id for sheet in sheets if sheet.kind == "character"]
    return likeliest(open_to(candidates, owner_of(handful, sheets)), handful, players)


def _announced(queued: list[Roll], handful: Handful) -> Candidate | None:
    """The roll that the GM has just prepared or gone back to. Until it has dice, any number will do."""
    for each in candidates_of(roll for roll in queued[:1] if roll.announced):
        if each.fits(handful) or each.takes_any(handful) or not (each.roll.thrown or each.need.exact):
            return each
    return None


def candidate_in(roll: Roll, handful: Handful) -> Candidate:
    """The part that a throw plays in a roll that it is given to: the dice awaited, or else more pool."""
    own = (each for each in candidates_of([roll]) if not each.step)
    awaited = (each for each in own if not each.need.exact or each.need.dice == len(handful.thrown))
    return next(awaited, Candidate(roll, Need("")))


def join(draft: Draft, candidate: Candidate, handful: Handful, *, was: Roll | None = None) -> Roll:
    """Gives the throw to a candidate, and returns the roll that now holds it.

    `was` is the unnamed roll that has held the throw until now. The result keeps that roll's time.
    """
    roll = candidate.roll
    if not roll.live:
        raise Conflict("That roll has been rerolled. Add the dice to its reroll.")
    if candidate.step:
        parent, roll = roll, replace(chains.new_step(draft, roll, candidate.step), early=True)
        draft.put(parent, children={**parent.children, roll.step: roll.id})
    if overflows(roll, handful):
        raise Invalid(f"A roll holds at most {MAX_DICE} dice in {MOST_THROWS} throws. Start a new roll.")
    handful = replace(handful, role=candidate.need.role, replaces=candidate.need.replaces, answers="")
    if candidate.prospect and not candidate.step and (question := roll.verdict.choice):
        roll = replace(roll, answers=question.answered(roll.answers, candidate.prospect.option))
        handful = replace(handful, answers=question.id)
    if not roll.label.who:
        roll = replace(roll, label=replace(roll.label, who=owner_of(handful, draft.sheets())))
    first = not roll.thrown
    rethrown = (
        replace(each, role=each.role if handful.role == "pool" else handful.role, rerouted=handful.rerouted)
        for each in (was.handfuls[1:] if was else ())
    )
    roll = replace(draft.landing(roll), handfuls=(*roll.handfuls, handful, *rethrown), announced=False)
    if was and first:
        roll = _in_place_of(draft, roll, was)
    elif was:
        draft.put(was, handfuls=(), discarded=True)
    waiting.ask(draft, draft.put(roll))
    return roll


def _in_place_of(draft: Draft, roll: Roll, was: Roll) -> Roll:
    """The roll with the time of `was` and, where it can, its id, by which screens and bridges know it.

    It keeps its own id if other rolls link to that.
    """
    facts = roll.facts if roll.attempt else Facts(was.facts.scene)
    roll = replace(roll, place=was.place, at=was.at, facts=facts)
    linked = roll.attempt or roll.rivals or roll.children or roll.told or roll.id in draft.campaign.initiative
    # A secret id among the public ones would tell how many secrets there have been.
    if linked or was.applied or (was.id > SECRET_IDS) != (roll.id > SECRET_IDS):
        draft.put(was, handfuls=(), discarded=True)
        return roll
    draft.drop(roll)
    parent = draft.find_roll(roll.parent)
    for each in chains.attempts(draft, parent):
        steps = {step: was.id if number == roll.id else number for step, number in each.children.items()}
        draft.put(each, children=steps)
    return replace(roll, id=was.id)
