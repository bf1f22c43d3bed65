"""Programs that run on the switch, with the standard library alone."""
