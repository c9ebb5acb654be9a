"""A second deed in a sentence, whose words would be passed over or taken for something else: `shoot, then go prone`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.parsing.sentences import everyday
from bot.parsing.sentences.pieces import Kind, Piece, Sentence, key_patterns_of
from bot.parsing.sentences.verb_forms import forms_of
from bot.parsing.tokens import word_at
from rules.core.base.refusal import Refusal, Unclear
from rules.core.engine.system import AnyVerb
from rules.core.language.vocabulary import Who
from rules.core.model.declarations import Attack

_JOINING = ("and", "then")
_ATTACKING = forms_of("attack fire shoot strike")
_CHANGING_WEAPONS = ("draw", "draws", "switch", "switches")
_OPENING_AN_ACTION = frozenset(
    verb + ending
    for verb in ("go", "get", "drop", "dive", "hit", "fall", "lie", "kneel", "crouch", "sit", "stand", "take", "dig")
    for ending in ("", "s", "es")  # `kneeling` and `gone` say how someone is, and not what they do.
)


def not_done(words: str) -> str:
    return f"“{words}” is an action of its own, and was not done"


def pieces_of_them(sentence: Sentence, actions: Sequence[AnyVerb]) -> list[Piece]:
    """A proposal that leaves these out must say so, although they may look like filler."""
    clauses = (each for each in _clauses(sentence) if _is_an_action(sentence, each, actions))
    return [*attacks_added(sentence), *(piece for clause in clauses for piece in clause)]


def _is_joined(sentence: Sentence) -> bool:
    return any(each.text in _JOINING for each in sentence.tokens)


def _opens_a_clause(sentence: Sentence, piece: Piece) -> bool:
    return word_at(sentence.tokens, piece.start - 1) in ("", "i", "we", *_JOINING) and _is_joined(sentence)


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
    return any(
        (piece.is_a(everyday.DOES) or sentence.tokens[piece.start].text in _OPENING_AN_ACTION)
        and (_opens_a_clause(sentence, piece) or word_at(sentence.tokens, piece.start - 1) == ",")
        for piece in sentence.pieces
        if piece.start == token and not piece.says_something
    )


# In an attack


def take_actions(sentence: Sentence, actions: Sequence[AnyVerb], weapons: Sequence[str]) -> list[str]:
    """Takes out the actions that follow the attack, and returns what the card must say of each action.

    One that comes first would change the attack, so it is refused unless the attack has a rule for it.
    """
    _refuse_a_move_afterwards(sentence)
    notes = []
    for clause in list(_clauses(sentence)) if _is_joined(sentence) else ():
        words, is_last = sentence.between(clause[0], clause[-1]), _follows_the_attack(sentence, clause)
        is_an_action = _is_an_action(sentence, clause, actions)
        if is_last and (is_an_action or _changes_weapons(clause, weapons)):
            sentence.pieces = [each for each in sentence.pieces if each not in clause]
            notes.append(not_done(words))
        elif is_an_action:
            own = [each.phrase for piece in clause for each in piece.readings if each.phrase.about is Who.ATTACKER]
            if not own:
                raise Refusal(f"“{words}” is an action of its own.", f"/act description:{words}")
            if not own[0].is_another_deed:
                notes.append(f"“{words}” counts for this attack only. To keep it, use /act")
    return notes


def _clauses(sentence: Sentence) -> Iterator[list[Piece]]:
    """Those beside `and` or `then`, without their `I`."""

    def is_a_joint(piece: Piece) -> bool:
        return piece.kind is Kind.PAUSE or piece.text.lower() in _JOINING or piece.is_a(everyday.ME)

    clauses = (list(pieces) for is_between, pieces in groupby(sentence.pieces, is_a_joint) if not is_between)
    return (each for each in clauses if _opens_a_clause(sentence, each[0]))


def _follows_the_attack(sentence: Sentence, clause: Sequence[Piece]) -> bool:
    before = (each for each in sentence.pieces if each.end <= clause[0].start)
    after = (each for each in sentence.pieces if each.start >= clause[-1].end)
    has_begun = any(each.names or each.says_something or each.is_a(everyday.DOES) for each in before)
    goes_on = any(each.text.lower() in _JOINING or each.is_a(everyday.DOES) for each in after)
    return has_begun and not (goes_on or any(each.names for each in sentence.run(clause[-1], 1)))


def _is_an_action(sentence: Sentence, clause: Sequence[Piece], actions: Sequence[AnyVerb]) -> bool:
    """The whole clause is an action's key phrase."""
    start, end = clause[0].start, clause[-1].end
    is_a_verb = sentence.tokens[start].text in _OPENING_AN_ACTION
    return is_a_verb and any(end in key_patterns_of(each).at(sentence.tokens, start) for each in actions)


def _changes_weapons(clause: Sequence[Piece], weapons: Sequence[str]) -> bool:
    last = clause[-1]
    is_a_weapon = last.is_a(everyday.A_KIND_OF_WEAPON) or any(each in weapons for each in last.names)
    return clause[0].text.lower().split()[0] in _CHANGING_WEAPONS and is_a_weapon


def _refuse_a_move_afterwards(sentence: Sentence) -> None:
    """A move in an attack comes first, and so changes its range and sight."""
    for move in (each for each in sentence.pieces if each.readings and "to" in each.readings[0].numbers):
        link = sentence.neighbour(move, -1)
        if link and link.text.lower() in ("then", "before") and _follows_the_attack(sentence, [link, move]):
            raise Unclear(
                "Here a move is made before the attack, and not after it.",
                choices={"Move first": f", {move.text}", "Attack without moving": ","},
                instead_of=sentence.between(link, move),
            )
