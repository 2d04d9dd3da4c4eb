"""Public rolls as events on an MQTT broker."""
