"""Classic D6, as the table asks for it."""

from tray.games.classic_d6 import chances, labelling, rounds
from tray.games.classic_d6.fighting import FIGHTING
from tray.games.classic_d6.growth import GROWTH
from tray.games.classic_d6.judging import kinds
from tray.games.classic_d6.kit import kit
from tray.games.classic_d6.model import ClassicCampaign, ClassicLabel, ClassicRoll, ClassicSheet, ClassicTally
from tray.games.classic_d6.resolving import RESOLVERS
from tray.games.classic_d6.sheets import cards, conditions, editing
from tray.games.classic_d6.stat_blocks.sheets import read_blocks
from tray.rules.classic_d6.house import ClassicRules
from tray.table.model.game import Game

CLASSIC_D6 = Game(
    title="Classic D6",
    house=ClassicRules,
    label=ClassicLabel,
    sheet=ClassicSheet,
    campaign=ClassicCampaign,
    roll=ClassicRoll,
    tally=ClassicTally,
    opposed_kind="opposed",
    resolvers=RESOLVERS,
    judge=kinds.judge,
    may_lead_on=kinds.may_lead_on,
    affect=conditions.affect,
    upkeep=rounds.upkeep,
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
    lists=cards.lists,
    column=editing.column,
    growth=GROWTH,
    fighting=FIGHTING,
    read_blocks=read_blocks,
)
