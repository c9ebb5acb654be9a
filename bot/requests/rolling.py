"""What `/roll` does in a game."""

from collections.abc import Sequence

from bot.parsing import secrecy
from bot.parsing.rolls import checks as typed_checks
from bot.parsing.rolls import throws
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.commands import checks, rolls
from rules.core.model.characters import AnyCharacter


def dice_in(expression: str) -> throws.Throws | None:
    return None if typed_checks.begins_as_one(expression) else throws.read(expression)


def asks_for_secrecy(expression: str) -> bool:
    """`in secret` may end any roll, and plain dice have further ways to say it, such as `4d6 p`."""
    return secrecy.is_asked_for(expression) or bool((dice := dice_in(expression)) and dice.is_private)


def roll(table: Table, expression: str, given: Sequence[AnyCharacter]) -> bool:
    """Says whether that has changed the game, as a failed Fright Check does."""
    dice = dice_in(expression)
    if dice and given[1:]:
        raise Refusal("Plain dice are for one character. To roll them several times:", f"{len(given)} 3d6")
    if dice:
        rolls.throw(table.play, next(iter(given), None), dice.each)
        return False
    return _check(table, secrecy.taken_off(expression), given)


def _check(table: Table, expression: str, given: Sequence[AnyCharacter]) -> bool:
    play = table.play
    typed = typed_checks.Reader(play, given, lambda: table.usual("as")).read(expression)
    if given and {each.id for each in given} != {each.id for each in typed.first.who}:
        raise Refusal("That names who rolls twice, and differently. Leave “as” empty, or leave the name out.")
    rollers = [table.require_control(each) for each in typed.first.who]
    play.section.subtitle, play.section.narration = typed.reason, typed.narration
    if typed.contest:
        checks.contest(play, typed.contest)
        return False
    if len(rollers) == 1 and checks.answers_a_question(play, rollers[0], typed.first.check):
        return True
    checks.make(play, rollers, typed.first.check)
    return any(play[each.id] is not each for each in rollers)
