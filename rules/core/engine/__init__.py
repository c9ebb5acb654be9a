"""The draft of one change, and what a system declares to it."""
