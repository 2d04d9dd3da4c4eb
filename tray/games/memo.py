"""Caches what is worked out from a sheet. Every change redraws every view, but few sheets have changed."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import msgspec

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_MOST_KEPT = 500


def by_value(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Like `lru_cache`, for arguments that hold dicts and so cannot be hashed. Never change a result."""
    results: dict[bytes, _Result] = {}

    @wraps(function)
    def remembering(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        key = msgspec.json.encode((arguments, named))
        result = results.get(key)
        if result is None:
            if len(results) >= _MOST_KEPT:
                results.clear()
            result = results[key] = function(*arguments, **named)
        return result

    return remembering
