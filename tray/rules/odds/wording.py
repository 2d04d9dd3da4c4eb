"""Chances as people read them."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """'41.7%'. Only the impossible is 0% and only the certain is 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
