"""A post that plays its turn: story, with the mechanics in square brackets."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.cards import notices
from bot.cards import posts as cards
from bot.parsing import answers, secrecy
from bot.parsing.interpreting.suggestions import sure_command
from bot.parsing.interpreting.wordings import Command
from bot.parsing.posts import Bracket, brackets_in, is_mere_talk, opens_with_an_attack
from bot.parsing.rolls import checks
from bot.parsing.sentences.actors import named_actor
from bot.parsing.sentences.split_fire import Share
from bot.refereeing.table import Table
from bot.requests import rolling
from bot.requests.attacking import carry_out, keep_secret
from rules.core.base.refusal import OutOfTurn, Refusal
from rules.core.base.text import listed
from rules.core.commands.previews import preview
from rules.core.engine.hidden_numbers import has_hidden_numbers
from rules.core.engine.play import AnyPlay
from rules.core.model.characters import AnyCharacter
from rules.core.model.fight import Fight
from rules.core.model.markers import HIDDEN
from rules.core.model.report import Step
from rules.core.turn_taking import answering, rounds


class _Other(Enum):
    """What a bracket can be besides a deed."""

    ROLL = auto()
    ANSWER = auto()


def _purpose_of(table: Table, play: AnyPlay, actor: AnyCharacter, bracket: Bracket) -> Command | _Other | None:
    text = bracket.text
    if bracket.command == "roll" or _has_dice(text):
        return _Other.ROLL
    if bracket.command == "answer" or _is_an_answer(table, actor, text):
        return _Other.ANSWER
    command = sure_command(play, actor, text)
    if bracket.command or command is Command.ACT:
        return command
    return _Other.ROLL if _is_a_check(table, actor, text) else command


def _has_dice(text: str) -> bool:
    """`3 shots at the orc` begins with a number, and has none."""
    with suppress(Refusal):
        dice = rolling.dice_in(text)
        return dice is not None and "d" in dice.each[0].notation.lower()
    return False


def _is_an_answer(table: Table, actor: AnyCharacter, text: str) -> bool:
    with suppress(Refusal):
        return bool(answers.oldest_that_takes(text, table.prompts(actor.name)))
    return False


def _is_a_check(table: Table, actor: AnyCharacter, text: str) -> bool:
    """`Stealth-2` is, although it could be an attack at −2. `swing` and `Rifle` are not, although they roll too."""
    with suppress(Refusal):
        checks.Reader(table.play, [actor], lambda: actor).read(text)
        return not opens_with_an_attack(text, table.scene(actor))
    return False


class Passage(NamedTuple):
    """A bracket that is to be played."""

    bracket: Bracket
    actors: Sequence[AnyCharacter]
    purpose: Command | _Other | None
    """None if it is not sure."""
    is_secret: bool
    """Its writer asked for that."""
    goes_on: bool
    """It spends what an earlier bracket's activation may win, so only the dice can tell whether it is done."""


def tried_in(table: Table, *, goes_on: bool) -> AnyPlay:
    """Where a bracket is tried, to see whether it is sure. With no fight, nobody needs to activate."""
    return table.play.trial(table.play.before.replace(fight=Fight())) if goes_on else table.play


def parts_of(table: Table, given: Sequence[AnyCharacter], post: str) -> list[Passage]:
    """A bracket is for whoever it says acts, or else for those that the post is by."""
    parts: list[Passage] = []
    for written in brackets_in(post):
        bracket = written._replace(text=secrecy.taken_off(written.text))
        if not bracket.command and is_mere_talk(bracket.text, table.scene()):
            continue
        named = named_actor(bracket.text, table.characters)
        actors = (
            [table.require_control(named)] if named else given or (parts[-1].actors if parts else table.actors(None))
        )
        has_acted = any(each.actors[0].id == actors[0].id and isinstance(each.purpose, Command) for each in parts)
        goes_on = has_acted and _has_yet_to_activate(table, actors[0])
        purpose = _purpose_of(table, tried_in(table, goes_on=goes_on), actors[0], bracket)
        parts.append(Passage(bracket, actors, purpose, _asks_for_secrecy(written, post), goes_on))
    return parts


def _has_yet_to_activate(table: Table, actor: AnyCharacter) -> bool:
    opening = table.play.system.tactics.opening
    with suppress(Refusal):
        return bool(opening and preview(table.play, actor.id, *table.read(opening, actor, table.play)))
    return False


def _asks_for_secrecy(bracket: Bracket, post: str) -> bool:
    """The writer's own words still count once a reading has been added to them."""
    with suppress(Refusal):
        return secrecy.is_asked_for(bracket.own_words(post)) or rolling.asks_for_secrecy(bracket.text)
    return False


def play_out(table: Table, parts: Sequence[Passage]) -> list[Passage]:
    """Each bracket in order, on one card. Returns those whose words would give a secret away."""
    play, changed, withheld, stopped = table.play, False, [], set[int]()
    for part in parts:
        with play.subsection() if parts[1:] else nullcontext():
            named_before = len(play.report.named)
            try:
                changed |= _do(table, part, stopped)
            except Refusal as refusal:
                can_be_queued = isinstance(refusal, OutOfTurn) and not part.is_secret
                queue = [f"/orders description:next: {part.bracket.text}"] if can_be_queued else []
                raise Refusal(f"In [{part.bracket.text}]: {refusal.reason}", *queue, *refusal.examples) from refusal
            if play.is_secret or play.characters.bearing(HIDDEN).intersection(play.report.named[named_before:]):
                withheld.append(part)
        if part.purpose is _Other.ANSWER and part is not parts[-1]:
            rounds.move_on(play)  # The turn that waited for the answer can now begin.
    if parts[1:]:
        play.section.headline = f"{_name_of(table, _actors_in(parts))}’s post"
    table.output.undoable = changed
    return withheld


def _actors_in(parts: Sequence[Passage]) -> list[AnyCharacter]:
    return list({each.id: each for part in parts for each in part.actors}.values())


def _name_of(table: Table, speakers: Sequence[AnyCharacter]) -> str:
    """The Hidden are neither named nor counted."""
    seen = [each for each in speakers if each.id in table.play.in_sight] or speakers[:1]
    return listed((table.play.public_name(each.id) for each in seen), most=2)


def _do(table: Table, part: Passage, stopped: set[int]) -> bool:
    """Says whether it has changed the game. `stopped` gathers those who have had a bracket that was not done."""
    actors, text, purpose = [table.play[each.id] for each in part.actors], part.bracket.text, part.purpose
    if purpose is None:
        raise Refusal("I am not sure what that means.")
    if purpose is _Other.ANSWER and part.is_secret:
        raise Refusal("An answer cannot be secret.")
    keep_secret(table, part.is_secret, actors, "action" if purpose is Command.ACT else purpose.name.lower())
    if purpose is _Other.ROLL:
        return rolling.roll(table, text, actors)
    if purpose is _Other.ANSWER:
        answering.answer_in_person(table.play, *answers.oldest_that_takes(text, table.prompts(actors[0].name)))
    elif part.goes_on:
        _go_on_if_it_can(table, [Share(each, text) for each in actors], purpose, stopped)
    else:
        carry_out(table, text, [Share(each, text) for each in actors], purpose.grammar)
    return True


def _go_on_if_it_can(table: Table, shares: Sequence[Share], command: Command, stopped: set[int]) -> None:
    """A refusal would throw away the activation's dice, and so give a second try at them."""
    play, (actor, text) = table.play, shares[0]
    _, declared = table.read(text, actor, tried_in(table, goes_on=True), command.grammar)
    try:
        if actor.id in stopped:
            raise Refusal("It was to follow what was not done.")
        with play.attempt():
            carry_out(table, text, shares, command.grammar)
    except Refusal as refusal:
        stopped.add(actor.id)
        play.report.involve(actor.id, *declared.named)  # Then it is secret if any is Hidden.
        play.report.named += declared.named
        play.say(Step(label=f"Not done: {text}", working=refusal.reason, reveals=actor.id))


def show(
    table: Table, given: Sequence[AnyCharacter], parts: Sequence[Passage], withheld: Sequence[Passage], post: str
) -> None:
    """The withheld brackets are left out, as are those of anyone who is Hidden or whose numbers are."""
    play, speakers = table.play, given or _actors_in(parts) or table.actors(None)
    for part in reversed(parts):
        is_unseen = any(each.id not in play.in_sight or has_hidden_numbers(play, each) for each in part.actors)
        if is_unseen or part in withheld:
            post = part.bracket.replaced(post, "")
    portrait = speakers[0].portrait if speakers[0].id in play.in_sight and not speakers[1:] else None
    table.output.before_the_card += cards.post(post, _name_of(table, speakers), portrait)
    if not parts:
        play.section.headline, play.section.omit_from_summary = f"{_name_of(table, speakers)} posts", True
        table.output.has_a_card = False
        table.output.asides.append(
            notices.notice("Posted. Nothing was rolled: what to roll goes in [square brackets].")
        )
