"""Carbon Grey at the table: its kinds of roll, and how each leads to the next."""

from tray.rules.carbon_grey import HouseRules
from tray.table.games.carbon_grey import chances, kinds, pickers, rounds, sheets, summaries
from tray.table.games.game import Game

CARBON_GREY = Game(
    name="carbon-grey",
    title="Carbon Grey",
    house=HouseRules,
    opposed=True,
    judge=kinds.judge,
    affect=sheets.affect,
    advance=rounds.advance,
    scene_prompts=rounds.scene_prompts,
    calm=rounds.calm,
    tidy_label=pickers.tidy_label,
    sheet_fields=sheets.sheet_fields,
    tidy_sheet=sheets.tidy_sheet,
    odds=chances.odds,
    strip=chances.strip,
    pickers=pickers.pickers,
    summary=summaries.summary,
    shortcuts=summaries.shortcuts,
    lists=sheets.lists,
)
