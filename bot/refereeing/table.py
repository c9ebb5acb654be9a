"""One request at one game: who is asking, and what they may see and do."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.cards.messages import Message
from bot.cards.seating import Posting, Seating
from bot.parsing import names
from bot.parsing.sentences.actors import named_actor
from bot.parsing.sentences.deeds import DeedReader
from bot.parsing.sentences.scene import Scene
from bot.refereeing.output import Output
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed, listed_with_verb
from rules.core.base.values import Value
from rules.core.engine.play import AnyPlay, Play
from rules.core.model.characters import AnyCharacter, Asker
from rules.core.model.prompts import Prompt
from rules.core.probability.dice import Dice
from storage.database import Database
from storage.games import Person, StoredGame


@dataclass(frozen=True)
class Caller:
    """A member's command or press or, with no member, a timer."""

    at: datetime
    server_id: int
    channel_id: int
    interaction_id: int | None = None
    user_id: int | None = None
    parent_id: int | None = None
    """Whose game it plays if the channel has none."""
    manages_channels: bool = False
    is_waiting: Callable[[], bool] = lambda: True
    """False once they can no longer be told what came of it."""

    @property
    def now(self) -> int:
        return int(self.at.timestamp())


class NotYours(Refusal):
    """The character is someone else's."""


class WhoActs(Refusal):
    def __init__(self, candidates: Sequence[AnyCharacter], reason: str, *examples: str) -> None:
        super().__init__(reason, *examples)
        self.candidates = candidates


class Table:
    def __init__(self, caller: Caller, stored: StoredGame, dice: Dice, database: Database) -> None:
        self.caller = caller
        self.database = database
        """For reading what is not loaded with the game, such as its log."""
        self.stored = stored
        self.people = {person.seat: person for person in stored.people}
        asker = Asker(self.me.seat, self.me.is_gm) if caller.user_id else Asker()
        self.read = DeedReader()
        self.play: AnyPlay = Play(stored.system, stored.game, dice, asker, self.read)
        self.play.vacant_seats = Seating.of(stored.people).vacant
        self.entry = stored.entries + 1
        """The number that its change would have in the log."""
        self.output = Output({timer[:2]: timer for timer in stored.timers})

    @property
    def posting(self) -> Posting:
        played = {each.id for each in self.play.characters.values() if each.player}
        return Posting(
            self.stored.id, self.entry, self.seating, self.caller.now, played, bool(self.to_act), self.output.offers
        )

    def require_game(self, game_id: int) -> None:
        if self.stored.id != game_id:
            raise Refusal("That button belongs to a game that has been deleted.")

    def start_again(self) -> None:
        """Throws the draft away. What it has spent of its budget stays spent."""
        self.play = self.play.trial(self.stored.game)

    def begin_giving_orders(self) -> None:
        self.play.section.secret = self.output.gives_orders = True

    # People

    def addressed(self, messages: Iterable[Message]) -> list[Message]:
        user_ids = {seat: person.user_id for seat, person in self.people.items()}
        return [message.addressed(user_ids) for message in messages]

    @property
    def seating(self) -> Seating:
        return Seating.of(self.people.values())

    def person(self, user_id: int | None, *, is_bot: bool = False) -> Person:
        """A member's place in the game, which is made the first time that it is needed."""
        if is_bot:
            raise Refusal("That member is a bot. Choose a person.")
        found = next((person for person in self.people.values() if person.user_id == user_id), None)
        return found or self.seat(Person(seat=max(self.people, default=0) + 1, user_id=user_id))

    def seat(self, person: Person) -> Person:
        self.people[person.seat] = person
        return person

    @property
    def me(self) -> Person:
        return self.person(self.caller.user_id)

    def require_gm(self, to: str, *, or_manager: bool = False) -> None:
        if self.me.is_gm or (or_manager and self.caller.manages_channels):
            return
        takeover = ["/game gm member:@yourself"] if self.caller.manages_channels else []
        raise Refusal(f"Only this game’s GM can {to}. /game show says who that is.", *takeover)

    # Characters. A Hidden one is not among them unless it is the member's to control.

    @property
    def characters(self) -> list[AnyCharacter]:
        return list(self.play.visible.values())

    @property
    def controlled(self) -> list[AnyCharacter]:
        return list(filter(self.play.asker.controls, self.play.characters.values()))

    @property
    def own(self) -> list[AnyCharacter]:
        """Those that the member plays, which for a GM includes any that have no player."""
        return self._own_among(self.controlled)

    @property
    def to_act(self) -> list[AnyCharacter]:
        """Those of the member's own that can take their turn now, the one in use first."""
        play = self.play
        if not (play.fight.awaited and self.caller.user_id):
            return []
        up = filter(play.asker.controls, (play[each] for each in play.fight.awaited if not play.holding_up(each)))
        return sorted(self._own_among(list(up)), key=lambda each: each.id != self.me.acting_as)

    @property
    def _own_seats(self) -> tuple[int | None, ...]:
        return (self.me.seat, None, *self.seating.vacant)

    def _own_among(self, controlled: Sequence[AnyCharacter]) -> list[AnyCharacter]:
        mine, doors = self._own_seats, self.play.board.door_objects
        return [each for each in controlled if each.player in mine and each.id not in doors]

    def scene(self, actor: AnyCharacter | None = None) -> Scene:
        return Scene(self.play.system, self.characters, actor)

    def group(self, named: str) -> list[AnyCharacter]:
        found = names.group(named, self.characters)
        self.play.report.involve(*(each.id for each in found))
        return found

    def seen_by_id(self, character: int) -> AnyCharacter:
        found = self.play.characters.get(character)
        if found is None or not self.play.asker.sees(found):
            raise Refusal("That character is no longer here.")
        return found

    def controlled_by_id(self, character: int) -> AnyCharacter:
        found = self.seen_by_id(character)
        if not self.play.asker.controls(found):
            raise Refusal(f"That is for {found.name}’s player, or the GM.")
        return self.require_control(found)

    def require_control(self, character: AnyCharacter) -> AnyCharacter:
        if self.play.asker.controls(character):
            self.play.report.involve(character.id)
            return character
        whose = "another player’s" if self.seating.player(character.player) else "the GM’s"
        mine = listed(each.name for each in self.controlled)
        yours = f"You play {mine}." if mine else self._waiting_for_players or "You have none yet; /sheet add makes one."
        raise NotYours(f"{character.name} is {whose} character. {yours}")

    @property
    def _waiting_for_players(self) -> str:
        """Says which characters have lost their players, as in an imported game. Empty if none has."""
        waiting = [each.name for each in self.play.in_sight.values() if each.player in self.play.vacant_seats]
        return f"{listed_with_verb(waiting)} waiting to be handed over: ask the GM for yours." if waiting else ""

    def actor(self, named: str | None) -> AnyCharacter:
        return self.require_control(names.character(named, self.characters) if named else self.usual("as"))

    def actors(self, named: str | None, description: str = "") -> list[AnyCharacter]:
        """Whom the member acts as: those named in `as` or by the description, or else their usual one."""
        chosen = names.group(named, self.characters) if named else []
        said = self.require_among(chosen, description)
        return [self.require_control(each) for each in chosen or [said or self.usual("as")]]

    def named_or_all_own(self, named: str | None) -> list[AnyCharacter]:
        return self.own if self.own and not named else self.actors(named)

    def require_among(self, chosen: Sequence[AnyCharacter], description: str) -> AnyCharacter | None:
        """Whoever the description says is acting, who must be one of those chosen if any are."""
        said = named_actor(description, self.characters)
        if chosen and said and said not in chosen:
            raise Refusal(f"That has both {chosen[0].name} and {said.name} acting. Keep one.")
        return said

    def usual(self, option: str, *, to_act_now: bool = True) -> AnyCharacter:
        """The character in use, the member's only one, or their only one that is up. Otherwise they must say.

        For acting now, their only one that is up comes before the one in use.
        """
        me, controlled = self.me, self.controlled
        own = self._own_among(controlled)
        in_use = [each for each in controlled if each.id == me.acting_as]
        played = [each for each in own if each.player == me.seat]
        up = [each for each in own if each.id in self.play.fight.up]
        candidates = up if len(up) == 1 and (to_act_now or not in_use) else in_use or played or own or controlled
        if not candidates and (waiting := self._waiting_for_players):
            raise Refusal(f"You have no character in this game yet. {waiting}", "/sheet list")
        if not candidates:
            raise Refusal("You have no character in this game yet. Add one, or ask the GM to.", "/sheet add")
        if len(candidates) > 1:
            first, choice = candidates[0].name, listed((each.name for each in candidates), "or")
            raise WhoActs(
                candidates, f"Say which character: {choice}.", f"{option}:{first}", f"/sheet use name:{first}"
            )
        return candidates[0]

    @property
    def played(self) -> AnyCharacter | None:
        """Their usual character, if they have one."""
        try:
            return self.usual("")
        except Refusal:
            return None

    def own_group(self, named: str | None, option: str) -> list[AnyCharacter]:
        group = names.group(named, self.characters) if named else [self.usual(option)]
        return [self.require_control(member) for member in group]

    def prompts(self, named: str | None) -> list[Prompt[Value]]:
        """The questions that wait for this member, or for one character, oldest first. A GM's own come first."""
        whose = [self.actor(named)] if named else self.controlled
        waiting = [prompt for character in whose for prompt in self.play.prompts_for(character.id)]
        waiting = [prompt for prompt in waiting if self.me.is_gm or not prompt.ask.for_gm]
        if not waiting:
            raise Refusal(f"No question is waiting for {whose[0].name if named else 'you'}.", "/status")
        mine = self._own_seats
        return sorted(waiting, key=lambda prompt: (prompt.ask.player not in mine, prompt.id))
