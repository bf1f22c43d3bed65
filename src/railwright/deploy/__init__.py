"""Work on running switches: push, drift, verify and drain, through Nornir."""
