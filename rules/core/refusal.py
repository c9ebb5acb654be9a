"""Saying no."""


class Refusal(Exception):
    """A request that changes nothing, with its cause and things to type instead, all as plain text."""

    def __init__(self, reason: str, *examples: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.examples = examples
