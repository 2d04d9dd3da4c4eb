"""The LEDs and the button."""
