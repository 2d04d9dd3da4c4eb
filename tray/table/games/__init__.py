"""Each game's rules, fitted to the table's rolls and sheets."""

from collections.abc import Mapping

from tray.table.campaign import GameName
from tray.table.games.carbon import CARBON
from tray.table.games.carbon_grey import CARBON_GREY
from tray.table.games.game import Game

GAMES: Mapping[GameName, Game] = {game.name: game for game in (CARBON_GREY, CARBON)}
