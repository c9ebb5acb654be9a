"""Game rules as pure functions over frozen values: no I/O, clock, global dice or Discord."""
