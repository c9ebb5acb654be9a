"""The exceptions that refuse a request."""


class Refusal(Exception):
    """Refuses a request, so that nothing changes. The reason and the examples to type instead are plain text."""

    def __init__(self, reason: str, *examples: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.examples = examples


class OutOfTurn(Refusal):
    """The character is not up, so the deed could be queued as an order for its next turn."""

    def __init__(self, reason: str, *characters: int) -> None:
        super().__init__(reason)
        self.characters = characters
