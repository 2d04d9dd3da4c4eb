"""Exact odds for Carbon Grey and Carbon, as fractions."""

from tray.rules.odds.actions import ActionOdds, SplitOdds, action_odds, best_split, split_odds
from tray.rules.odds.pools import (
    HeroPointOdds,
    Odds,
    OpposedOdds,
    check_odds,
    explode_odds,
    hero_point_odds,
    injury_odds,
    opposed_odds,
    vehicle_damage_odds,
)
from tray.rules.odds.wording import percent

__all__ = [
    "ActionOdds",
    "HeroPointOdds",
    "Odds",
    "OpposedOdds",
    "SplitOdds",
    "action_odds",
    "best_split",
    "check_odds",
    "explode_odds",
    "hero_point_odds",
    "injury_odds",
    "opposed_odds",
    "percent",
    "split_odds",
    "vehicle_damage_odds",
]
