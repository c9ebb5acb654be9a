"""Who chooses a defence: its player, its standing orders, or the default."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from rules.core.base.text import figure
from rules.core.combat.asking import has_no_say, likely_reaction, reaction_of
from rules.core.model.modifiers import Modifier
from rules.core.model.prompts import Choice
from rules.gurps.defence import blocking_spells
from rules.gurps.defence.options import ACROBATIC, Option, after_taking, best_plain, options
from rules.gurps.defence.ways import BEST, FEVERISH, NO_DEFENCE, REACTION, Defence
from rules.gurps.model.fighter import Fighter
from rules.gurps.model.pending_hits import Blast, Hits, SeveralBlows, Threat
from rules.gurps.model.play import Play

_MOST_FORESEEN = 2


def choose_or_ask(play: Play, target: int, threat: Hits | Blast, question: str) -> str | None:
    """The defence to take now, or None once its player has been asked."""
    if has_no_say(REACTION, play[target]):
        return BEST
    open_to = options(play, play[target], threat)
    if not open_to:
        return Defence.NONE
    spells = blocking_spells.choices(play, play[target], threat)
    choices, extras = [*map(_choice, open_to.values()), *spells, NO_DEFENCE], _extras(play[target])
    return reaction_of(play, REACTION, target, question, choices, threat, _unasked(open_to), extras)


def likely(play: Play, defender: Fighter, threat: Threat) -> Option | None:
    """The defence that will be taken unless its player chooses another. None if there will be none."""
    open_to = options(play, defender, threat)
    choices = [*map(_choice, open_to.values()), NO_DEFENCE]
    return open_to.get(Defence(likely_reaction(REACTION, defender, choices, _unasked(open_to))))


def _unasked(open_to: Mapping[Defence, Option]) -> Defence:
    best = best_plain(open_to)
    return best.defence if best else Defence.NONE


def _choice(option: Option) -> Choice:
    way, number = option.way, option.tally.total
    choice = Choice(key=option.defence.value, label=way.label, number=number, aliases=way.aliases)
    return (
        choice.replace(number=number + ACROBATIC, note=f"or {figure(number - ACROBATIC)}") if way.acrobatic else choice
    )


def _extras(defender: Fighter) -> tuple[Modifier, ...]:
    return (FEVERISH,) if defender.sheet.max_fp else ()


def ask_each_once(play: Play, since: int) -> None:
    """Makes one question of all the defences that a character has been asked for since `play.last_id` was this."""
    asked: dict[int, dict[int, Hits]] = {}
    for prompt in play.prompts.values():
        if prompt.id > since and isinstance(prompt.question, Hits):
            asked.setdefault(prompt.character, {})[prompt.id] = prompt.question
    for character, by_prompt in asked.items():
        if len(by_prompt) > 1:
            first, blows = play.prompts[min(by_prompt)], tuple(by_prompt.values())
            for number in by_prompt:
                del play.prompts[number]
            defender = play[character]
            choices = [_foreseeing(play, defender, blows, each) for each in options(play, defender, blows[0]).values()]
            choices += [*blocking_spells.choices(play, defender, blows[0]), NO_DEFENCE]
            text = f"How does {defender.name} defend against {len(blows)} attacks from {blows[0].attacker}?"
            ask = first.ask.replace(text=text, choices=choices, default=choices[0].key)
            play.prompts[first.id] = first.replace(ask=ask, question=SeveralBlows(blows=blows))


def _foreseeing(play: Play, defender: Fighter, blows: Sequence[Hits], first: Option) -> Choice:
    """A choice for the first blow, which says what it leaves for the next: `Parry (14, then Block 12)`."""
    choice, later, taken = _choice(first), [], first
    for before, blow in pairwise(blows[: 1 + _MOST_FORESEEN]):
        defender = after_taking(defender, before, taken)
        taken = best_plain(options(play, defender, blow)) or taken
        later.append(f"{taken.way.label} {figure(taken.tally.total)}")
    more = "…" if blows[1 + _MOST_FORESEEN :] else ""
    return choice.replace(note=", ".join(filter(None, [choice.note, f"then {', '.join(later)}{more}"])))
