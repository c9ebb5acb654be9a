"""The exceptions that refuse a request."""

from collections.abc import Iterable, Mapping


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


class Question(Refusal):
    """Any of `choices` would settle it.

    Each choice is a label, with the words that take the place of `instead_of`, or else are added at the end.
    """

    def __init__(
        self, reason: str, *examples: str, choices: Mapping[str, str], instead_of: str = "", likely: str = ""
    ) -> None:
        super().__init__(reason, *examples)
        self.choices = choices
        self.instead_of = instead_of
        self.likely = likely
        """The label of a choice that is probable enough to propose."""


class Unclear(Question):
    """Something is missing or could mean several things."""


class Unmeasured(Question):
    """A number is missing. `words` has a `{}` where it goes, and `what` is a word or two for it: `range`."""

    def __init__(
        self, reason: str, *examples: str, what: str, words: str, choices: Mapping[str, str] | Iterable[str] = ()
    ) -> None:
        labelled = choices if isinstance(choices, Mapping) else {each: each for each in choices}
        super().__init__(reason, *examples, choices=labelled)
        self.what = what
        self.words = words


class NotApplied(Refusal):
    """It uses a game term that has no rule here."""
