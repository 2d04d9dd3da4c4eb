"""What the browser runs, installed as tray.web."""
