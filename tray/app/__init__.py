"""A whole tray as a process: its configuration, its wiring, its watchdog and the doctor's checks."""
