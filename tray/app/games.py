"""The games that the tray plays. A new one is added to this line, and nowhere else."""

from tray.games.carbon.game import CARBON
from tray.games.carbon_grey.game import CARBON_GREY
from tray.games.classic_d6.game import CLASSIC_D6
from tray.table.games import Games
from tray.version_1.flat import FlatForm
from tray.version_1.journal import upgrade

GAMES = Games(CARBON_GREY, CARBON, CLASSIC_D6, form=FlatForm(), upgrade=upgrade)
