"""Doing one thing to a group that has Hidden members, so that only their part of the card is secret."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.markers import HIDDEN


def in_parts(play: AnyPlay, characters: Sequence[AnyCharacter], do: Callable[[Sequence[AnyCharacter]], None]) -> None:
    """Does something to those in sight, and then privately to the Hidden, so that it does not all become secret."""
    shown = {*set_the_hidden_apart(play, [each.id for each in characters])}
    do([each for each in characters if each.id in shown])
    if hidden := [each.id for each in characters if each.id not in shown]:
        with play.subsection():
            play.report.involve(*hidden)
            do([play[each] for each in hidden])


def only_those(
    play: AnyPlay, group: Sequence[AnyCharacter], is_concerned: Callable[[AnyCharacter], object]
) -> list[AnyCharacter]:
    """The members of a group that a change is for. The card is not about the rest, so they cannot make it secret."""
    play.report.set_apart(each.id for each in group if not is_concerned(each))
    return list(filter(is_concerned, group))


def set_the_hidden_apart(play: AnyPlay, characters: Sequence[int]) -> Sequence[int]:
    """Returns those whom the open section tells of: the ones in sight or, if there are none, all of them."""
    hidden = play.characters.bearing(HIDDEN).intersection(characters)
    if len(hidden) == len({*characters}):
        return characters
    play.report.set_apart(hidden)
    return [each for each in characters if each not in hidden]


@contextmanager
def privately_if_hidden(play: AnyPlay, character: int) -> Iterator[bool]:
    """For one character's part in a deed that is not about it. Yields whether that part is private."""
    is_its_subject = any(character in each.involved for each in play.report.sections_of_this_deed)
    if is_its_subject or not play[character].has(HIDDEN):
        yield False
        return
    with play.subsection():
        play.report.involve(character)
        yield True
        play.section.headline = play.section.headline or play[character].name
