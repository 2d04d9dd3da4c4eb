"""The whole game under one name, for the table. Unlike the package's exports, none of it is promised."""

# ruff: noqa: F403
from tray.rules.carbon.actions import *
from tray.rules.carbon.combat import *
from tray.rules.carbon.house import *
from tray.rules.carbon.tracks import *
