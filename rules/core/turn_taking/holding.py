"""Putting off a turn until after another character's."""

from rules.core.base.refusal import Refusal
from rules.core.engine.play import AnyPlay
from rules.core.language.vocabulary import Phrase, Vocabulary
from rules.core.model.characters import AnyCharacter
from rules.core.model.declarations import Declaration


class Hold(Declaration):
    target: int | None = None


HOLDING = Vocabulary(
    (
        Phrase(
            "(wait~|hold~ [turn|action|off]|delay~ [turn|action]|act~) [until|till|til] after"
            "|(wait~|hold~ [turn|action|off]) (for|until|till)|hold~ (turn|action)|delay~",
            key=True,
        ),
        Phrase("[to|has] (act~|go~|done|finish~)|'s (turn|go)|(had|taken) turn"),
        Phrase("(and|then) (attack~|fire~|shoot~|strike~)"),  # Its turn is still to come.
    ),
    guesses={"go~ after": "act after"},  # Or else it is a chase.
)


def plan(play: AnyPlay, actor: AnyCharacter, declared: Hold) -> int:
    fight = play.fight
    if actor.id not in fight.up:
        raise Refusal("A turn can be held only in a fight, by a character that is up.", "/turn start")
    later = [each for wave in (fight.up, *fight.waves) for each in wave if each != actor.id]
    if declared.target not in later:
        whom = (
            f"{play[declared.target].name} has no turn to come in this round." if declared.target else "Say after whom."
        )
        raise Refusal(whom, *(f"wait until after {play[each].name}" for each in later[:3]), "wait")
    assert declared.target
    return declared.target


def hold(play: AnyPlay, actor: AnyCharacter, after: int) -> None:
    """It gets a wave of its own, after the one that the other is in. Next round it is back in its usual place."""
    fight = play.fight.with_done(actor.id)
    place = next((nth + 1 for nth, wave in enumerate(fight.waves) if after in wave), 0)
    waves = (*fight.waves[:place], (actor.id,), *fight.waves[place:])
    play.fight = fight.replace(done=play.fight.done, waves=waves, holding=(*fight.holding, actor.id))
    play.section.headline, play.section.turn_goes_on = f"{actor.name} will act after {play[after].name}", True
