"""Draws the wiring diagram from the pins that the code uses: `python wiring.py > pictures/wiring.svg`."""

from gpiozero.pins.mock import MockFactory

from tray.lights.settings import LightSettings

RESISTOR = "330 Ω"
# Two of the header's ground pins, chosen so that no wires cross.
LED_GROUND, BUTTON_GROUND = 20, 30
COLOURS = {
    "advantage": ("yellow", "#e0ac00"),
    "complication": ("red", "#e0342b"),
    "success": ("green", "#1f9e46"),
    "failure": ("orange", "#ee7712"),
    "status": ("green", "#1f9e46"),
}
INK, BLUE = "#20242c", "#2f7fe0"
PITCH, HEADER_X, HEADER_Y = 30, 110, 110
RAIL_X, FIRST_ROW_Y, ROW_PITCH = 800, 110, 82


def draw(settings: LightSettings) -> str:
    header = MockFactory(revision="c04170").board_info.headers["J8"]
    place = {pin.name: number for number, pin in header.pins.items()}
    wires, used = [], {LED_GROUND: INK, BUTTON_GROUND: INK}
    for row, (name, gpio) in enumerate(settings.led_pins.items()):
        number, y = place[f"GPIO{gpio}"], FIRST_ROW_Y + row * ROW_PITCH
        used[number] = COLOURS[name][1]
        wires.append(f'<g id="{name}">{_lead(number, f"GPIO {gpio}", y, used[number])}{_led(name, y)}</g>')
    y = FIRST_ROW_Y + len(settings.led_pins) * ROW_PITCH
    wires.append(_lead(LED_GROUND, "ground", y, INK) + _wire(f"M470 {y}H{RAIL_X}V{FIRST_ROW_Y}"))
    number, y = place[f"GPIO{settings.button}"], y + ROW_PITCH
    used[number] = BLUE
    wires.append(f'<g id="button">{_lead(number, f"GPIO {settings.button}", y, BLUE)}{_button(y)}</g>')
    wires.append(_lead(BUTTON_GROUND, "ground", y + ROW_PITCH, INK))
    wires.append(_wire(f"M470 {y + ROW_PITCH}H{RAIL_X}V{y}"))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1040 790" font-size="15" '
            f'font-family="DejaVu Sans, Verdana, sans-serif" fill="{INK}">',
            "<title>Wild Tray wiring: five LEDs, each through a resistor to ground, and a button</title>",
            '<rect width="1040" height="790" fill="white"/>',
            _text(40, 44, "Wild Tray wiring", 'font-size="24" font-weight="bold"'),
            _text(HEADER_X + PITCH // 2, 80, "SD card end", 'text-anchor="middle"'),
            f'<rect x="{HEADER_X - 20}" y="{HEADER_Y - 20}" width="{PITCH + 40}" height="{19 * PITCH + 40}" '
            'rx="8" fill="#dfe5ec"/>',
            _text(HEADER_X + PITCH // 2, 722, "USB end", 'text-anchor="middle"'),
            *wires,
            *(_pin(number, used.get(number)) for number in header.pins),
            _text(
                40, 764, "Even pins lie along the board's edge. An LED's long leg (+) goes to its resistor."
            ),
            "</svg>",
        ]
    )


def _pin_at(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, 2)
    return HEADER_X + column * PITCH, HEADER_Y + row * PITCH


def _pin(number: int, colour: str | None) -> str:
    x, y = _pin_at(number)
    style = f'text-anchor="middle" font-size="12" fill="{"white" if colour else "#667"}"'
    return f'<circle cx="{x}" cy="{y}" r="11.5" fill="{colour or "white"}"/>{_text(x, y + 4, number, style)}'


def _lead(number: int, role: str, to_y: int, colour: str) -> str:
    """From a header pin out to its row. A lead from the left column slips between two pins of the right."""
    x, y = _pin_at(number)
    out_x, out_y = (x + PITCH // 2, y - PITCH // 2) if number % 2 else (x, y)
    path = f"M{x} {y}L{out_x} {out_y}H180C250 {out_y} 240 {to_y} 310 {to_y}H470"
    return _wire(path, colour) + _text(312, to_y - 10, f"pin {number}, {role}")


def _led(name: str, y: int) -> str:
    word, colour = COLOURS[name]
    need = "required" if name in ("advantage", "complication") else "optional"
    # Orange, orange, brown and gold.
    bands = zip((506, 518, 530, 550), ("#ee7712", "#ee7712", "#6b3f1d", "#c9a227"), strict=True)
    return "".join(
        [
            _wire(f"M470 {y}H660", colour) + _wire(f"M660 {y}H{RAIL_X}"),
            f'<rect x="495" y="{y - 11}" width="70" height="22" rx="9" fill="#e8d3a8" stroke="{INK}"/>',
            *(f'<rect x="{x}" y="{y - 10.5}" width="6" height="21" fill="{band}"/>' for x, band in bands),
            _text(530, y - 19, RESISTOR, 'text-anchor="middle"'),
            f'<path d="M650 {y - 16}v32l28 -16z" fill="{colour}" stroke="{INK}" stroke-width="1.5"/>',
            _wire(f"M678 {y - 16}v32"),
            _text(642, y - 10, "long +", 'text-anchor="end" font-size="13"'),
            _text(688, y - 10, "− short", 'font-size="13"'),
            f'<circle cx="{RAIL_X}" cy="{y}" r="5"/>',
            _caption(y, name.capitalize(), f"{word} LED, {need}"),
        ]
    )


def _button(y: int) -> str:
    return "".join(
        [
            _wire(f"M470 {y}H640", BLUE) + _wire(f"M690 {y}H{RAIL_X}M636 {y - 14}h58m-29 0v-14m-9 0h18"),
            *(
                f'<circle cx="{x}" cy="{y}" r="5" fill="white" stroke="{INK}" stroke-width="2"/>'
                for x in (640, 690)
            ),
            _caption(y, "Button", "no resistor, optional"),
        ]
    )


def _caption(y: int, title: str, note: str) -> str:
    return _text(RAIL_X + 24, y - 2, title, 'font-size="17" font-weight="bold"') + _text(
        RAIL_X + 24, y + 18, note
    )


def _wire(path: str, colour: str = INK) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="3" stroke-linejoin="round"/>'


def _text(x: int, y: int, words: object, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


if __name__ == "__main__":
    print(draw(LightSettings()))
