"""Typed text to declarations."""
