"""Rounds, game sessions, house rules, and which campaign is in play."""

from collections.abc import Iterable
from typing import Any

from tray.complaints import spoken
from tray.table.engine import chains, commands, effects
from tray.table.engine.draft import Draft, Handled
from tray.table.engine.routing import unnamed, waiting
from tray.table.model.campaign import MOST_CAMPAIGNS, Campaign
from tray.table.model.errors import Conflict, Invalid, NotFound
from tray.table.model.fields import merged, tidy
from tray.table.model.house import changed_rules, in_words
from tray.table.model.labels import Label

_MOST_LAPSING = 200


def scene(draft: Draft, command: commands.SetScene) -> Handled:
    """Sets the campaign's name, round, pause or house rules, or the game's own fields of the scene."""
    campaign = draft.campaign
    given = {"paused": command.paused, "round": command.round, "own_dice": command.own_dice}
    fields: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if command.name is not None:
        fields["name"] = _name(command.name)
    if command.rules is not None:
        fields["rules"] = changed_rules(draft.game.house, merged(campaign.rules, command.rules))
    after = draft.put(draft.form.changed(campaign, command.set), **fields)
    prompt(draft, draft.game.scene_prompts(campaign, after))
    if after.round != campaign.round:
        draft.put(after, round_began=draft.head.entry, acts={})
    names = [*fields, *command.set]
    if names == ["paused"]:
        return Handled("Paused" if command.paused else "Went on after the pause")
    if names == ["own_dice"]:
        return Handled("Allowed players' own dice" if command.own_dice else "Stopped players' own dice")
    if names == ["rules"]:
        return Handled(in_words(draft.game.house, campaign.rules, after.rules))
    return Handled(f"Set the {', '.join(spoken(name, campaign.WORDS) for name in names) or 'scene'}")


def _name(name: str) -> str:
    if not tidy(name):
        raise Invalid("A campaign needs a name. Give it one.")
    return tidy(name)


def prompt(draft: Draft, labels: Iterable[Label]) -> None:
    """Calls for rolls that have come due."""
    for label in labels:
        chains.prompt_due_roll(draft, label)


def advance(draft: Draft, command: commands.Advance) -> Handled:
    """Applies the game's upkeep, prompts the rolls that are due, and moves the round or the session on."""
    campaign = draft.campaign
    upkeep = draft.game.comes_due(command.to, campaign, draft.sheets())
    for effect in upkeep.effects:
        effects.affect(draft, effect)
    if command.to == "start_of_session":
        prompt(draft, upkeep.prompts)
        draft.put(draft.campaign, ended=False)
        return Handled(f"Started session {campaign.session}")
    session_ends = command.to in ("end_of_session", "next_session")
    initiative = campaign.initiative if command.to == "next_round" and not upkeep.initiative else ()
    for number in campaign.initiative:
        stale = draft.find_roll(number)
        if stale and not stale.thrown and not initiative:
            draft.put(stale, discarded=True)
    if session_ends:
        for stale in draft.recent(_MOST_LAPSING, "open"):
            if not stale.thrown:
                draft.put(stale, discarded=True)
    # What was awaited, and what was held, belonged to the round that is over.
    waiting.keep_only(draft, lambda roll: roll.id in initiative)
    unnamed.stop_holding(draft, campaign.held)
    prompt(draft, upkeep.prompts)
    sides = [draft.new_roll(label, prepared=True, due=True) for label in upkeep.initiative]
    for roll in sides:
        draft.put(roll, rivals=tuple(side.id for side in sides if side.id != roll.id))
    draft.put(
        draft.campaign,
        round=campaign.round + 1 if command.to == "next_round" else 0,
        session=campaign.session + session_ends,
        ended=command.to == "end_of_session" if session_ends else campaign.ended,
        round_began=draft.head.entry,
        memory=campaign.memory if command.to == "next_round" else {},
        acts={},
        initiative=initiative or tuple(side.id for side in sides),
    )
    texts = {"next_round": f"Began round {campaign.round + 1}", "end_of_fight": "Ended the fight"}
    return Handled(texts.get(command.to, f"Ended session {campaign.session}"))


def switch(draft: Draft, command: commands.Switch) -> Handled:
    """Opens a campaign, or starts one. It is then the campaign in play, and is no longer paused."""
    campaigns = [record for record in draft.journal.records.values() if isinstance(record, Campaign)]
    campaigns.sort(key=lambda each: each.opened, reverse=True)
    game = draft.games.named(command.game or (campaigns[0].game if campaigns else next(iter(draft.games))))
    if command.campaign is not None:
        campaign: Campaign | None = _campaign(draft, command.campaign)
    else:
        listed = (each for each in campaigns if each.game == game.name and not each.archived)
        campaign = next(listed, None) if command.name is None else None
    if not campaign:
        if len(campaigns) >= MOST_CAMPAIGNS:
            raise Invalid(f"A tray holds at most {MOST_CAMPAIGNS} campaigns. Go on with one of them.")
        name = game.title if command.name is None else _name(command.name)
        campaign = game.campaign(id=draft.new_id("campaign"), name=name)
    draft.campaign_id = draft.put(campaign, opened=draft.head.entry, paused=False, archived=False).id
    return Handled(f"Opened {campaign.name}")


def archive(draft: Draft, command: commands.Archive) -> Handled:
    """Takes a campaign off the list. The one in play cannot be archived."""
    campaign = _campaign(draft, command.campaign)
    if campaign.id == draft.campaign_id:
        raise Conflict(f"{campaign.name} is in play. Open another campaign first.")
    draft.put(campaign, archived=True)
    return Handled(f"Archived {campaign.name}")


def _campaign(draft: Draft, number: int) -> Campaign:
    campaign = draft.get("campaign", number)
    if not isinstance(campaign, Campaign):
        raise NotFound(f"There is no campaign {number}. Pick one from the list.")
    return campaign
