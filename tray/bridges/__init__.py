"""Public rolls for those who are not at the table. Each bridge is a package, which the wiring names."""
