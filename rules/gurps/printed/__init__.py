"""Sheets as character programs print them, and what the rules make of those."""
