"""The geometry of a map."""
