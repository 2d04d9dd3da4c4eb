"""Checks built STL files: `check.py FOLDER`. Each part must be one watertight solid that fits the bed."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BED_MM = 220
Triangles = NDArray[np.float64]


def read_stl(file: Path) -> Triangles:
    """The corners of a binary STL's triangles, with shape (triangles, 3, 3)."""
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
    return np.fromfile(file, facet, offset=84)["corners"].astype(np.float64)


def volume_mm3(triangles: Triangles) -> float:
    return float(np.linalg.det(triangles).sum() / 6)


def faults(triangles: Triangles) -> list[str]:
    if not len(triangles):
        return ["is empty"]
    corners, numbers = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    edges = Counter(edge for a, b, c in numbers.reshape(-1, 3).tolist() for edge in ((a, b), (b, c), (c, a)))
    # In a closed, consistently wound surface, each edge is walked once in each direction.
    tests = {
        "is not watertight": any(count != 1 or edges[b, a] != 1 for (a, b), count in edges.items()),
        "is inside out": volume_mm3(triangles) <= 0,
        "is in more than one piece": len(_reachable(list(edges))) < len(corners),
        f"does not fit a {BED_MM} mm bed": np.ptp(corners, axis=0).max() > BED_MM,
        "does not lie on the bed": abs(corners[:, 2].min()) > 0.01,
    }
    return [fault for fault, found in tests.items() if found]


def _reachable(edges: list[tuple[int, int]]) -> set[int]:
    reached = {0}
    while further := {b for a, b in edges if a in reached} - reached:
        reached |= further
    return reached


def main(folder: Path) -> int:
    parts = sorted(folder.glob("stl/*.stl"))
    failed = not parts
    for file in parts:
        triangles = read_stl(file)
        found = faults(triangles)
        failed |= bool(found)
        size = " x ".join(f"{mm:3.0f}" for mm in np.ptp(triangles.reshape(-1, 3), axis=0))
        print(f"{file.stem:11} {size} mm {volume_mm3(triangles) / 1000:4.0f} cm3  {', '.join(found) or 'ok'}")
    overlap = (
        volume_mm3(read_stl(folder / "clashes.stl")) - 1
    )  # Less the cube that keeps it from being empty.
    print(f"Overlap of parts with one another, the lens's view and the mirror zone: {abs(overlap):.1f} mm3")
    return int(failed or abs(overlap) > 0.5)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
