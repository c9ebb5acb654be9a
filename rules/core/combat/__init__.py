"""Pieces of attacks and actions that systems share."""
