"""Carbon Grey, as the table asks for it."""

from tray.games.carbon_grey import chances, labelling, rounds
from tray.games.carbon_grey.fighting import FIGHTING
from tray.games.carbon_grey.growth import sessions
from tray.games.carbon_grey.growth.advances import purchases
from tray.games.carbon_grey.growth.budget import budget
from tray.games.carbon_grey.kinds import every
from tray.games.carbon_grey.kit import kit
from tray.games.carbon_grey.model import GreyCampaign, GreyLabel, GreyRoll, GreySheet, GreyTally
from tray.games.carbon_grey.resolving import RESOLVERS
from tray.games.carbon_grey.sheets import cards, catalogue, editing, effects
from tray.games.carbon_grey.stat_blocks import rows
from tray.games.carbon_grey.stat_blocks.sheets import read_blocks
from tray.rules.carbon_grey import HouseRules
from tray.table.model.game import Game, Growth

CARBON_GREY = Game(
    title="Carbon Grey",
    house=HouseRules,
    label=GreyLabel,
    sheet=GreySheet,
    campaign=GreyCampaign,
    roll=GreyRoll,
    tally=GreyTally,
    opposed_kind="opposed",
    resolvers=RESOLVERS,
    judge=every.judge,
    may_lead_on=every.may_lead_on,
    affect=effects.affect,
    upkeep=rounds.upkeep,
    scene_prompts=rounds.scene_prompts,
    tidy_label=labelling.tidy_label,
    sheet_fields=editing.sheet_fields,
    tidy_sheet=editing.tidy_sheet,
    label_cost=labelling.label_cost,
    odds=chances.odds,
    strip=chances.strip,
    pickers=labelling.pickers,
    summary=cards.summary,
    kit=kit,
    shortcuts=cards.shortcuts,
    sheet_actions=cards.sheet_actions,
    lists=catalogue.lists,
    column=rows.column,
    read_row=rows.read_row,
    growth=Growth(
        purse="skill_points",
        advice=sessions.ADVICE,
        merits=sessions.merits,
        purchases=purchases,
        budget=budget,
    ),
    fighting=FIGHTING,
    read_blocks=read_blocks,
)
