"""Programs that run on the switch, with the standard library of Python 3.9."""
