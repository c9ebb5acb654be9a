"""What a sentence has stated so far, on its way to being a declaration."""

from pydantic import ValidationError

from bot.parsing.sentences.pieces import Piece, Sentence
from rules.core.base.refusal import Refusal
from rules.core.language.stats import complaint
from rules.core.model.declarations import Declaration


class Facts:
    """Values by their fields. Giving one field two different values is refused."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.values: dict[str, object] = {}
        self.sources: dict[str, Piece] = {}

    def state(self, field: str, value: object, piece: Piece) -> None:
        if self.values.setdefault(field, value) != value:
            nouns = {"target": "targets", "weapon": "weapons", "spell": "spells", **self.sentence.verb.vocabulary.nouns}
            raise self.sentence.contradiction(nouns.get(field, "things that disagree"), self.sources[field], piece)
        self.sources.setdefault(field, piece)


class Declared(Facts):
    """The facts of a whole declaration, which has only certain fields, some of them lists."""

    def __init__(self, sentence: Sentence, *, has_an_actor: bool) -> None:
        super().__init__(sentence)
        self._model: type[Declaration] = sentence.verb.declaration
        self._has_an_actor = has_an_actor
        self.fields = self._model.model_fields
        self.lists: dict[str, list[object]] = {}

    def state(self, field: str, value: object, piece: Piece) -> None:
        if field not in self.fields:
            attacking = " To attack, use /attack." if field == "target" and self._has_an_actor else ""
            raise Refusal(f"“{piece.text}” has no place there.{attacking}", self.sentence.verb.example)
        super().state(field, value, piece)

    def add(self, field: str, item: object, piece: Piece) -> None:
        items = self.lists.setdefault(field, [])
        self.sources[f"{field}.{len(items)}"] = piece
        items.append(item)

    def declaration(self, **remarks: object) -> Declaration:
        """A value that the model will not take is refused by the words that gave it."""
        try:
            return self._model.model_validate({**self.values, **self.lists, **remarks})
        except ValidationError as error:
            source = self.sources.get(".".join(map(str, error.errors()[0]["loc"][:2])))
            if source is None:
                raise Refusal(f"The number of things listed there {complaint(error)}.") from error
            raise Refusal(f"The number in “{source.text}” {complaint(error)}.") from error
