"""The openly licensed fonts that the training scenes are lettered with. They come from Debian."""

import subprocess
from functools import cache
from pathlib import Path

from vision_models.training.render.lettering import Lettering, icons_in

_FAMILIES = """
    adf-baskervald adf-gillius adf-universalis b612 bebas-neue blankenburg cabin cardo comfortaa comic-neue
    crosextra-caladea crosextra-carlito dejavu-core dosis ebgaramond gamaliel isabella jura klaudia-berenika
    lato league-spartan liberation2 lobster national-park oldstandard open-sans opendin play quattrocento
    quicksand roboto-slab routed-gothic texgyre vollkorn yanone-kaffeesatz
"""
_ICONS = {"font-awesome": range(0xF000, 0xF2E0), "symbola": range(0x1F300, 0x1F700)}
_TOO_FINE_TO_ENGRAVE = ("Thin", "Hairline", "ExtraLight")


@cache
def installed_lettering() -> Lettering:
    """Exits with the remedy if a package is missing."""
    families = [_files(name) for name in _FAMILIES.split()]
    return Lettering(
        families, [icon for name, codes in _ICONS.items() for icon in icons_in(_files(name)[0], codes)]
    )


def _files(family: str) -> list[Path]:
    listing = subprocess.run(["dpkg", "--listfiles", f"fonts-{family}"], capture_output=True, text=True)
    if listing.returncode:
        packages = " ".join(f"fonts-{name}" for name in [*_FAMILIES.split(), *_ICONS])
        raise SystemExit(f"Training needs fonts. Install them:\n  apt-get install {packages}")
    files = [Path(line) for line in sorted(listing.stdout.splitlines()) if line.endswith((".ttf", ".otf"))]
    return [file for file in files if not any(word in file.name for word in _TOO_FINE_TO_ENGRAVE)]
