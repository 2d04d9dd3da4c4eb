"""The rules of each game: faces in, outcomes out. No I/O, no clock, no randomness."""

from tray.rules.codes import MAX_DICE, Code, parse_code
from tray.rules.inputs import RulesError
from tray.rules.prompts import Choice, NextThrow, Option, label

__all__ = ["MAX_DICE", "Choice", "Code", "NextThrow", "Option", "RulesError", "label", "parse_code"]
