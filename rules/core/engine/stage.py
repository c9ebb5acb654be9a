"""A later part of an attack or action, which a rule leaves with `play.then`."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from rules.core.base.values import Value
from rules.core.model.unfinished import Answer, SavedStage


class Stage(Value):
    """Its fields are stored, so they hold ids and declarations, not characters: much can change before it runs."""

    kind: ClassVar[str]
    """What it is stored as. No other stage in its system has the same."""

    @abstractmethod
    def run(self, play: Any, actor: Any, answers: Mapping[int, Answer]) -> None:  # noqa: ANN401
        """Given the system's own play and character, and the answer of each character that `put_to` asked.

        Like a verb's `perform`, it sets a headline, and may ask and leave further stages. If it refuses, the card says
        why and the next stage is tried.
        """

    def saved(self) -> SavedStage:
        return SavedStage(kind=self.kind, fields=self.model_dump(mode="json", exclude_defaults=True))
