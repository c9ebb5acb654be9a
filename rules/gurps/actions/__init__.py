"""Everything else that takes a turn, and the GM's tools."""
