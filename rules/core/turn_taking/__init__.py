"""Turns, rounds, standing orders and deadlines."""
