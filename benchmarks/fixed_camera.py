"""What the benchmarks' cameras share."""


class FixedCamera:
    """All of a Camera but its `name` and `read`, for one that has no device, exposure or focus."""

    def open(self, lens: float | None = None) -> None:
        """There is nothing to open."""

    def meter(self) -> None:
        """The exposure is fixed."""

    def focus(self) -> float | None:
        """The lens is fixed."""
        return None

    def close(self) -> None:
        """There is nothing to free."""
