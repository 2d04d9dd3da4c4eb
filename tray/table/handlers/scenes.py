"""Rounds, game sessions, house rules, and which campaign is in play."""

from collections.abc import Iterable
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from tray.table import commands, effects
from tray.table.campaign import MOST_CAMPAIGNS, Campaign
from tray.table.draft import Did, Draft
from tray.table.errors import Invalid, NotFound
from tray.table.fields import merged, tidy
from tray.table.games import GAMES
from tray.table.games.house import changed_rules
from tray.table.verdicts import Lead

_MOST_LAPSING = 200


def scene(draft: Draft, command: commands.Scene) -> Did:
    campaign = draft.campaign
    given = {name: getattr(command, name) for name in ("paused", "round", "surge")}
    fields: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if command.name is not None:
        fields["name"] = _name(command.name)
    if command.gap is not UNSET:
        fields["gap"] = command.gap
    if command.rules is not None:
        fields["rules"] = changed_rules(GAMES[campaign.game].house, merged(campaign.rules, command.rules))
    prompt(draft, GAMES[campaign.game].scene_prompts(campaign, draft.put(campaign, **fields)))
    if fields.keys() == {"paused"}:
        return Did("Paused" if command.paused else "Went on after the pause")
    return Did(f"Set the {', '.join(fields) or 'scene'}")


def _name(name: str) -> str:
    if not tidy(name):
        raise Invalid("name: a campaign needs a name. Give it one.")
    return tidy(name)


def prompt(draft: Draft, leads: Iterable[Lead]) -> None:
    for lead in leads:
        # Even the prompt would tell of an NPC whom the players have not met.
        named = (draft.find_sheet(number) for number in (lead.label.who, *lead.label.targets))
        secret = any(sheet and not sheet.known for sheet in named)
        label = replace(lead.label, secrecy="all") if secret else lead.label
        draft.new_roll(label, task=lead.task, prepared=True, due=True)


def advance(draft: Draft, command: commands.Advance) -> Did:
    campaign = draft.campaign
    turn = GAMES[campaign.game].advance(command.to, campaign, draft.sheets())
    for effect in turn.effects:
        effects.affect(draft, effect)
    initiative = campaign.initiative if command.to == "next_round" and not turn.initiative else ()
    for number in campaign.initiative:
        stale = draft.find_roll(number)
        if stale and not stale.thrown and not initiative:
            draft.put(stale, discarded=True)
    if command.to == "next_session":
        for stale in draft.recent(_MOST_LAPSING, "open"):
            if not stale.thrown:
                draft.put(stale, discarded=True)
    prompt(draft, turn.prompts)
    sides = [draft.new_roll(label, prepared=True, due=True) for label in turn.initiative]
    for roll in sides:
        draft.put(roll, rivals=tuple(side.id for side in sides if side.id != roll.id))
    draft.put(
        draft.campaign,
        round=campaign.round + 1 if command.to == "next_round" else 0,
        session=campaign.session + (command.to == "next_session"),
        initiative=initiative or tuple(side.id for side in sides),
    )
    texts = {"next_round": f"Began round {campaign.round + 1}", "end_of_fight": "Ended the fight"}
    return Did(texts.get(command.to, f"Ended session {campaign.session}"))


def switch(draft: Draft, command: commands.Switch) -> Did:
    campaigns = [record for record in draft.journal.records.values() if isinstance(record, Campaign)]
    campaigns.sort(key=lambda each: each.opened, reverse=True)
    game = command.game or (campaigns[0].game if campaigns else "carbon-grey")
    if command.campaign is not None:
        campaign = next((each for each in campaigns if each.id == command.campaign), None)
        if not campaign:
            raise NotFound(f"There is no campaign {command.campaign}. Pick one from the list.")
    else:
        campaign = next((each for each in campaigns if each.game == game and command.name is None), None)
    if not campaign:
        if len(campaigns) >= MOST_CAMPAIGNS:
            raise Invalid(f"A tray holds at most {MOST_CAMPAIGNS} campaigns. Go on with one of them.")
        name = GAMES[game].title if command.name is None else _name(command.name)
        campaign = Campaign(id=draft.new_id("campaign"), name=name, game=game)
    draft.campaign_id = draft.put(campaign, opened=draft.head.entry, paused=False).id
    return Did(f"Opened {campaign.name}")
