"""Carbon at the table: actions, catalysts, life points and turn order."""

from tray.rules.carbon import HouseRules
from tray.table.games.carbon import pickers, rolls, sheets
from tray.table.games.game import Game

CARBON = Game(
    name="carbon",
    title="Carbon",
    house=HouseRules,
    opposed=False,
    judge=rolls.judge,
    affect=sheets.affect,
    advance=rolls.advance,
    scene_prompts=lambda before, after: (),
    calm=lambda sheet, campaign: (),
    tidy_label=pickers.tidy_label,
    sheet_fields=sheets.sheet_fields,
    tidy_sheet=sheets.tidy_sheet,
    odds=pickers.odds,
    strip=pickers.strip,
    pickers=pickers.pickers,
    summary=sheets.summary,
    shortcuts=sheets.shortcuts,
    lists=sheets.lists,
)
