"""Chaingun Studios' Katzbalger."""
