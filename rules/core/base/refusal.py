"""Saying no."""


class Refusal(Exception):
    """A request that changes nothing, with its cause and things to type instead, all as plain text."""

    def __init__(self, reason: str, *examples: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.examples = examples


class OutOfTurn(Refusal):
    """It would do as an order for this character's next turn."""

    def __init__(self, reason: str, character: int) -> None:
        super().__init__(reason)
        self.character = character
