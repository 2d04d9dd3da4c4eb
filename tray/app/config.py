"""The one optional TOML file. Every mistake in it is answered with the key and the cure."""

import re
import reprlib
import sys
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
import platformdirs
from msgspec.structs import replace

from tray.errors import TrayError
from tray.forgiving import NotUnderstood, fitted, meant, repeated, suggestion
from tray.lights.settings import LED_NAMES, LightSettings

SYSTEM_FILE = Path("/etc/wild-tray/config.toml")
_MOST_BYTES = 20_000
_PIN_KEYS = (*LED_NAMES, "button")


class ConfigError(TrayError):
    """The configuration file cannot be used."""


class CameraSettings(msgspec.Struct, frozen=True, kw_only=True):
    """The [camera] section. Each key's description is the cure that a wrong value is answered with."""

    source: Annotated[
        str,
        msgspec.Meta(min_length=1, description='"pi", "usb:0", "none", a stream or the path of a recording'),
    ] = "pi"
    mains_hz: Annotated[Literal[50, 60], msgspec.Meta(description="50 or 60")] = 50


class ServerSettings(msgspec.Struct, frozen=True, kw_only=True):
    """The [server] section. `names` are further Host names that the tray answers to."""

    host: Annotated[
        str,
        msgspec.Meta(
            pattern=r"^([\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F:]+)$",
            description='an address in quotes, such as "0.0.0.0"',
        ),
    ] = "0.0.0.0"
    port: Annotated[int, msgspec.Meta(ge=1, le=65535, description="a number from 1 to 65535")] = 8080
    names: Annotated[
        tuple[Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+$")], ...],
        msgspec.Meta(description='a list of bare host names, such as ["dice.lan"]'),
    ] = ()


_Megabytes = Annotated[int, msgspec.Meta(ge=1, description="a whole number of megabytes, 1 or more")]
if sys.platform == "win32":
    # A backslash between double quotes is an escape, so "C:\tray" would hold a tab.
    _FULL_PATH, _EXAMPLE = r"(([A-Za-z]:|~)[/\\]|//|\\\\)[^\x00-\x1f]*", '"D:/tray", with forward slashes'
else:
    _FULL_PATH, _EXAMPLE = r"~?/[^\x00]*", '"/mnt/usb/tray"'
_A_FOLDER = f"the full path of a folder in quotes, such as {_EXAMPLE}"


class StorageSettings(msgspec.Struct, frozen=True, kw_only=True):
    """The [storage] section."""

    # Never relative: the service and a terminal start in different folders, and would each keep a game.
    data: Annotated[
        Annotated[str, msgspec.Meta(pattern=f"^{_FULL_PATH}$")] | None, msgspec.Meta(description=_A_FOLDER)
    ] = None
    photos_mb: _Megabytes = 500
    snapshots_mb: _Megabytes = 500
    snapshots_to: Annotated[str, msgspec.Meta(pattern=f"^({_FULL_PATH})?$", description=_A_FOLDER)] = ""

    @property
    def folder(self) -> Path:
        """The data folder: the configured one, or else this system's usual place for the user's data."""
        return Path(self.data).expanduser() if self.data else platformdirs.user_data_path("wild-tray")

    @property
    def stick(self) -> Path | None:
        """The second folder for snapshots."""
        return Path(self.snapshots_to).expanduser() if self.snapshots_to else None


class Config(msgspec.Struct, frozen=True, kw_only=True):
    """The whole file, with a field for each section."""

    camera: CameraSettings = CameraSettings()
    lights: LightSettings = LightSettings()
    server: ServerSettings = ServerSettings()
    storage: StorageSettings = StorageSettings()

    def with_camera(self, source: str | None) -> "Config":
        """A copy whose camera is `source`, as `--camera` names it. None keeps the configured one."""
        return replace(self, camera=replace(self.camera, source=source or self.camera.source))


_SECTIONS = {section.name: section.type for section in msgspec.structs.fields(Config)}
_KEYS = {
    name: {key.name: key.type for key in msgspec.structs.fields(section)}
    for name, section in _SECTIONS.items()
}


def find_config() -> Path | None:
    """The user's own file, or else the machine's."""
    places = (platformdirs.user_config_path("wild-tray") / "config.toml", SYSTEM_FILE)
    return next((place for place in places if place.exists()), None)


def load_config(file: Path | None = None) -> Config:
    """Reads `file`, or the one in its usual place. With neither, every setting has its default."""
    file = file or find_config()
    if file is None:
        return Config()
    try:
        sections = _named(_parse(file), _SECTIONS)
        config = Config(**dict(_section(name, keys) for name, keys in sections.items()))
        _check_pins(config.lights)
    except ConfigError as error:
        raise ConfigError(f"{file}: {error}") from error
    return config


def _parse(file: Path) -> dict[str, Any]:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"{error.strerror}. Check its path and who may read it.") from error
    except UnicodeDecodeError as error:
        raise ConfigError("this is not UTF-8 text. Save it again as UTF-8.") from error
    if len(text) > _MOST_BYTES:
        raise ConfigError(f"this is over {_MOST_BYTES // 1000} kB, so it is not a configuration file.")
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))  # As pasted from a web page.
    except RecursionError as error:
        raise ConfigError("its brackets nest too deeply. No setting needs more than one pair.") from error
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = (text.split("\n")[int(place[1]) - 1] if place else text.rstrip().split("\n")[-1]).strip()
        cure = 'Write each key once, as key = value, with text in straight "quotes" and false in lower case.'
        if "\\" in line:
            cure += " Write a path with forward slashes."
        raise ConfigError(f"cannot read `{line[:60]}`: {error}.\n{cure}") from error


def _named(table: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    """The table with each key respelt as in `names`. An unknown key stays, so that it can be reported."""
    keys = [meant(key, names) or key for key in table]
    if twin := repeated(keys):
        raise ConfigError(f"{twin} is given twice. Remove one.")
    return dict(zip(keys, table.values(), strict=True))


def _section(name: str, keys: object) -> tuple[str, Any]:
    if name in _SECTIONS and not isinstance(keys, dict):
        cure = f"Write [{name}] on a line of its own, then: {', '.join(_KEYS[name])}."
        raise ConfigError(f"{name} is a section. {cure}")
    if not isinstance(keys, dict):
        raise ConfigError(_misplaced(name) or f"{name} is outside any section. {_instead(name, _SECTIONS)}")
    if name not in _SECTIONS:
        raise ConfigError(f"there is no section [{name}]. {_instead(name, _SECTIONS)}")
    values = {key: _value(name, key, value) for key, value in _named(keys, _KEYS[name]).items()}
    return name, _SECTIONS[name](**values)


def _value(section: str, key: str, written: object) -> object:
    if key not in _KEYS[section]:
        cure = _instead(key, _KEYS[section])
        raise ConfigError(_misplaced(key) or f"[{section}] has no key {key}. {cure}")
    kind = _KEYS[section][key]
    try:
        return msgspec.convert(fitted(_tidied(key, written), kind), kind, strict=False)
    except (msgspec.ValidationError, NotUnderstood) as error:
        cure = get_args(kind)[-1].description
        shown = str(written).lower() if isinstance(written, bool) else reprlib.repr(written)
        raise ConfigError(f"[{section}] {key} cannot be {shown}. Give {cure}.") from error


def _tidied(key: str, value: object) -> object:
    """Accepts other spellings of pins and host names, such as "GPIO17" and "Dice.LAN"."""
    if key in _PIN_KEYS and value is False:
        return None
    if key in _PIN_KEYS and isinstance(value, str):
        return value.lower().strip().removeprefix("gpio").removeprefix("bcm")
    if key == "names" and isinstance(value, list):
        return [_tidied(key, name) for name in value]
    if key == "names" and isinstance(value, str):
        return value.strip().lower()
    return value


def _misplaced(key: str) -> str | None:
    """The cure for a key that belongs in another section, or None if no section has it."""
    home = next((section for section, keys in _KEYS.items() if meant(key, keys)), None)
    return home and f"{key} is in the wrong place. Put it below the line [{home}]."


def _instead(word: str, known: Collection[str]) -> str:
    return suggestion(word, known, "Choose from")


def _check_pins(lights: LightSettings) -> None:
    owners: dict[int, str] = {}
    for key in _PIN_KEYS:
        gpio = getattr(lights, key)
        if gpio in owners:
            raise ConfigError(
                f"[lights] {owners[gpio]} and {key} are both on GPIO {gpio}. "
                "Give each a pin of its own, or false if it is not fitted."
            )
        if gpio is not None:
            owners[gpio] = key
