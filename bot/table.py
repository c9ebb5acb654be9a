"""One member's request at one game: who they are, and what they may do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.parsing import names
from bot.parsing.actors import named_actor
from rules.core.characters import AnyCharacter
from rules.core.dice import Dice
from rules.core.play import AnyPlay, Play
from rules.core.prompts import Prompt
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.core.values import Value
from storage.games import Person, StoredGame


@dataclass(frozen=True)
class Caller:
    interaction_id: int
    at: datetime
    server_id: int
    channel_id: int
    user_id: int
    manages_channels: bool = False
    is_waiting: Callable[[], bool] = lambda: True
    """False once they can no longer be told what came of it."""


class Table:
    def __init__(self, caller: Caller, stored: StoredGame, dice: Dice) -> None:
        self.caller = caller
        self.stored = stored
        self.play: AnyPlay = Play(stored.system, stored.game, dice)
        self.people = {person.user_id: person for person in stored.people}

        # How a change is to be logged and shown.
        self.entry = stored.entries + 1
        self.undoable = True
        self.public = True
        self.undoing: Sequence[int] = ()

    @property
    def characters(self) -> list[AnyCharacter]:
        return list(self.play.characters.values())

    @property
    def user_ids(self) -> dict[int, int | None]:
        return {person.seat: user_id for user_id, person in self.people.items()}

    def person(self, user_id: int) -> Person:
        """A member's place in the game, which is made the first time that it is needed."""
        if user_id not in self.people:
            self.seat(Person(seat=max(self.user_ids, default=0) + 1, user_id=user_id))
        return self.people[user_id]

    def player(self, user_id: int, *, is_bot: bool) -> Person:
        if is_bot:
            raise Refusal("That member is a bot. Choose a person.")
        return self.person(user_id)

    def seat(self, person: Person) -> None:
        self.people[person.user_id] = person

    @property
    def me(self) -> Person:
        return self.person(self.caller.user_id)

    def require_gm(self, to: str, *, or_manager: bool = False) -> None:
        if self.me.is_gm or (or_manager and self.caller.manages_channels):
            return
        takeover = ["/game gm member:@yourself"] if self.caller.manages_channels else []
        raise Refusal(f"Only this game’s GM can {to}. /game show says who that is.", *takeover)

    def controls(self, character: AnyCharacter) -> bool:
        return self.me.is_gm or character.player == self.me.seat

    def require_control(self, character: AnyCharacter) -> AnyCharacter:
        if self.controls(character):
            return character
        whose = "another player’s" if character.player else "the GM’s"
        mine = listed(each.name for each in self.characters if self.controls(each))
        yours = f"You play {mine}." if mine else "You have none yet; /sheet add makes one."
        raise Refusal(f"{character.name} is {whose} character. {yours}")

    def actor(self, named: str | None, description: str = "") -> AnyCharacter:
        """Whom the member acts as: the one named in `as` or by the description, or else their usual one."""
        chosen = names.character(named, self.characters) if named else None
        said = named_actor(description, self.characters)
        if chosen and said and chosen is not said:
            raise Refusal(f"That has both {chosen.name} and {said.name} acting. Keep one.")
        return self.require_control(chosen or said or self.usual("as"))

    def usual(self, option: str) -> AnyCharacter:
        """The character in use, or the member's only one. Otherwise they must fill in this option."""
        controlled = [each for each in self.characters if self.controls(each)]
        in_use = [each for each in controlled if each.id == self.me.acting_as]
        own = [each for each in controlled if each.player == self.me.seat]
        candidates = in_use or own or [each for each in controlled if each.player is None] or controlled
        if not candidates:
            raise Refusal("You have no character in this game yet. Add one, or ask the GM to.", "/sheet add")
        if len(candidates) > 1:
            first, choice = candidates[0].name, listed((each.name for each in candidates), "or")
            raise Refusal(f"Say which character: {choice}.", f"{option}:{first}", f"/sheet use name:{first}")
        return candidates[0]

    def own_group(self, named: str | None, option: str) -> list[AnyCharacter]:
        group = names.group(named, self.characters) if named else [self.usual(option)]
        return [self.require_control(member) for member in group]

    def oldest_prompt(self, named: str | None) -> Prompt[Value]:
        """The first question that waits for this member, or for one character. A GM's own come first."""
        whose = [self.actor(named)] if named else [each for each in self.characters if self.controls(each)]
        waiting = [prompt for character in whose for prompt in self.play.waiting_on(character.id)]
        if not waiting:
            raise Refusal(f"No question is waiting for {whose[0].name if named else 'you'}.", "/status")
        return min(waiting, key=lambda prompt: (prompt.ask.player not in (None, self.me.seat), prompt.id))
