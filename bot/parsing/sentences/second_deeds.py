"""A second deed in a sentence, whose words would be passed over or taken for something else: `shoot, then go prone`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.parsing.sentences import everyday, plain_senses
from bot.parsing.sentences.pieces import Kind, Piece, Sentence, key_patterns_of
from bot.parsing.sentences.scene import Scene, held_names
from bot.parsing.sentences.verb_forms import forms_of
from bot.parsing.tokens import word_at
from rules.core.base.refusal import Refusal, Unclear
from rules.core.language.vocabulary import Who
from rules.core.model.declarations import Attack

_AND_THEN = ("and", "then", "&")
_ATTACKING = forms_of("attack fire shoot strike")
_CHANGING_WEAPONS = ("draw", "switch")
_OPENING_AN_ACTION = (
    "go", "get", "drop", "dive", "hit", "fall", "lie", "kneel", "crouch", "sit", "stand", "take", "dig",
)  # fmt: skip
"""As orders. `kneeling` and `gone` say how someone is, and not what they do."""


def not_done(words: str) -> str:
    return f"“{words}” is an action of its own, and was not done"


def pieces_of_them(sentence: Sentence, scene: Scene) -> list[Piece]:
    """A proposal that leaves these out must say so, although they may look like filler."""
    clauses = (each for each in _clauses(sentence, scene) if _is_an_action(sentence, each, scene))
    return [*attacks_added(sentence), *(piece for clause in clauses for piece in clause)]


def _is_joined(sentence: Sentence) -> bool:
    return any(each.text in _AND_THEN for each in sentence.tokens)


def _opens_a_clause(sentence: Sentence, piece: Piece) -> bool:
    start = piece.start - (word_at(sentence.tokens, piece.start - 1) in ("i", "we"))
    return word_at(sentence.tokens, start - 1) in ("", *_AND_THEN) and _is_joined(sentence)


# In an action


def attacks_added(sentence: Sentence) -> list[Piece]:
    """The `fire` of `kneel and fire` or `fire and fall back`."""
    if issubclass(sentence.verb.declaration, Attack):
        return []
    verbs = (each for each in sentence.pieces if each.is_a(everyday.DOES) and not each.says_something)
    return [
        each for each in verbs if sentence.tokens[each.end - 1].text in _ATTACKING and _opens_a_clause(sentence, each)
    ]


def passes_over(sentence: Sentence, token: int | None) -> bool:
    """Whether a clause opens at this token with a verb that is filler here: the `open` of `move and open the door`."""
    piece = next((each for each in sentence.pieces if each.start == token), None)
    if piece is None or piece.says_something:
        return False
    following = sentence.neighbour(piece, 1)
    leads_to_the_key = following and any(each.phrase.key for each in following.readings)  # `take aim`
    is_a_verb = piece.is_a(everyday.DOES) or _begins_with(sentence, piece, _OPENING_AN_ACTION)
    opens = _opens_a_clause(sentence, piece) or word_at(sentence.tokens, piece.start - 1) == ","
    return is_a_verb and opens and not leads_to_the_key


# In an attack


def sort_out(sentence: Sentence, scene: Scene) -> tuple[Sentence, list[str]]:
    """The attack without the actions that follow it, and what the card must say of each action.

    One that comes first would change the attack, so it is refused unless the attack has a rule for it.
    """
    _refuse_a_move_afterwards(sentence, scene)
    notes, not_in_it = [], list[Piece]()
    for clause in _clauses(sentence, scene):
        words, is_an_action = sentence.between(clause[0], clause[-1]), _is_an_action(sentence, clause, scene)
        if (is_an_action or _changes_weapons(sentence, clause, scene)) and _follows_the_attack(sentence, clause, scene):
            not_in_it += clause
            notes.append(not_done(words))
        elif is_an_action:
            own = [each.phrase for piece in clause for each in piece.readings if each.phrase.about is Who.ATTACKER]
            if not own:
                raise Refusal(f"“{words}” is an action of its own.", f"/act description:{words}")
            if not own[0].is_another_deed:
                notes.append(f"“{words}” counts for this attack only. To keep it, use /act")
    return (sentence.only(each for each in sentence.pieces if each not in not_in_it) if not_in_it else sentence), notes


def _clauses(sentence: Sentence, scene: Scene) -> Iterator[list[Piece]]:
    """The attacker's own that are beside `and` or `then`, without their `I`."""

    def is_a_joint(piece: Piece) -> bool:
        return piece.kind is Kind.PAUSE or piece.text.lower() in _AND_THEN or piece.is_a(everyday.ME)

    for is_between, pieces in groupby(sentence.pieces if _is_joined(sentence) else (), is_a_joint):
        clause = list(pieces)
        if not is_between and _opens_a_clause(sentence, clause[0]) and not _is_anothers(sentence, clause[0], scene):
            yield clause


def _is_anothers(sentence: Sentence, verb: Piece, scene: Scene) -> bool:
    """The `takes cover` of `shoot the orc as he turns and takes cover`, but not of `Ann shoots and takes cover`."""
    follows_them = any(each.is_a(everyday.THEM) and each.text.lower() != "it" for each in sentence.run(verb, -1))
    is_told_of_the_actor = bool(scene.actor and sentence.pieces[0].names == (scene.actor.name,))
    return follows_them or (sentence.tokens[verb.start].text.endswith("s") and not is_told_of_the_actor)


def _begins_with(sentence: Sentence, piece: Piece, verbs: Sequence[str]) -> bool:
    word = sentence.tokens[piece.start].text
    return word in verbs or word.removesuffix("s") in verbs or word.removesuffix("es") in verbs


def _follows_the_attack(sentence: Sentence, clause: Sequence[Piece], scene: Scene) -> bool:
    """What comes before is an attack already, and nothing after goes on with it."""
    others = {each.name for each in scene.characters if each is not scene.actor}
    before = [each for each in sentence.pieces if each.end <= clause[0].start]
    after = [each for each in sentence.pieces if each.start >= clause[-1].end]
    has_a_target, names_one_later = (any(others.intersection(each.names) for each in part) for part in (before, after))
    goes_on = (names_one_later and not has_a_target) or any(
        each.text.lower() in _AND_THEN or each.is_a(everyday.DOES) or any("shots" in it.numbers for it in each.readings)
        for each in after
    )
    return not (goes_on or plain_senses.is_no_attack(sentence.only(before)))


def _is_an_action(sentence: Sentence, clause: Sequence[Piece], scene: Scene) -> bool:
    """The whole clause is an action's key phrase, and not an attack's too, as `take him down` is."""
    start, end = clause[0].start, clause[-1].end
    return (
        _begins_with(sentence, clause[0], _OPENING_AN_ACTION)
        and all(each.readings[0].phrase.about for each in clause if each.says_something)
        and any(end in key_patterns_of(each).at(sentence.tokens, start) for each in scene.system.actions)
    )


def _changes_weapons(sentence: Sentence, clause: Sequence[Piece], scene: Scene) -> bool:
    last, weapons = clause[-1], held_names(scene.actor, sentence.verb)
    is_a_weapon = last.is_a(everyday.A_KIND_OF_WEAPON) or any(each in weapons for each in last.names)
    is_a_bow = last.text.lower().endswith("bow")  # Drawing one is part of the shot.
    return is_a_weapon and not is_a_bow and _begins_with(sentence, clause[0], _CHANGING_WEAPONS)


def _refuse_a_move_afterwards(sentence: Sentence, scene: Scene) -> None:
    """A move in an attack comes first, and so changes its range and sight."""
    for move in (each for each in sentence.pieces if each.readings and "to" in each.readings[0].numbers):
        link = sentence.neighbour(move, -1)
        if link and link.text.lower() in ("then", "before") and _follows_the_attack(sentence, [link, move], scene):
            raise Unclear(
                "Here a move is made before the attack, and not after it.",
                choices={"Move first": f", {move.text}", "Attack without moving": ","},
                instead_of=sentence.between(link, move),
            )
