"""Die codes as people type them into a sheet."""

from tray.rules import RulesError, parse_code
from tray.table.model.errors import Invalid


def tidy_code(title: str, typed: str) -> str:
    """The code in its usual spelling. A refusal begins with `title`, to say which code is wrong."""
    try:
        return str(parse_code(typed))
    except RulesError as error:
        raise Invalid(f"{title}: {error}") from error
