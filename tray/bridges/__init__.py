"""Public rolls for those who are not at the table: Discord and MQTT."""
