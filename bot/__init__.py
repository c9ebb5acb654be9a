"""Enfilade on Discord and on the command line. Nothing here knows a game system."""
