"""Notations, tables and settings, which know of no character."""
