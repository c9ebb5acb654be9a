"""`/help`, made from what the channel's system declares."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.cards import games as game_cards
from bot.cards.markdown import bold, code, quoted, small, text
from bot.parsing import roll_modifiers
from bot.parsing.sentences.pieces import phrases_of
from bot.parsing.squares import kinds
from rules.core.base.text import listed
from rules.core.engine.play import AnyPlay
from rules.core.language.stats import StatLine
from rules.core.model.markers import HIDDEN_KIND
from rules.systems import PRESETS


def _table(rows: Iterable[tuple[str, str]]) -> list[str]:
    return quoted(f"{code(example)} {text(meaning)}" for example, meaning in rows if meaning)


def without_a_game() -> Iterator[str]:
    yield f"{bold('Enfilade')} referees combat in play-by-post games. Each channel of a server can hold one game."
    yield "To be its GM, start one:"
    yield from _table((f"/game start system:{name}", preset.summary) for name, preset in PRESETS.items())
    yield f"{code('/help')} then shows how that system is played."


def overview(play: AnyPlay) -> Iterator[str]:
    system = play.system
    yield bold(f"Playing {system.name}")
    yield from _table(
        [
            (f"/sheet add name:Ann stats:{system.sheet_line.example}", "makes a character"),
            (f"/sheet weapon name:Rifle stats:{system.weapon_line.example}", "arms it"),
            (f"/attack description:{system.attack.example}", "does the whole attack"),
            (f"/act description:{system.actions[0].example}", "spends a turn on anything else"),
            ("/post", "takes a whole post, with what to roll in [square brackets]"),
            ("/odds", "gives the exact chances of the same words, and changes nothing"),
            ("/status", "shows who stands how"),
        ]
    )


def _attack(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('Attacking')} Prose is proposed before it is rolled. These phrases roll at once, in any order."
    yield code(f"/attack description:{play.system.attack.example}")
    yield from _table((phrase.example, phrase.meaning) for phrase in phrases_of(play.system.attack))
    yield from _table(COMMON_PHRASES)
    yield small("Markers and the last range count by themselves. What you type wins for that attack.")


COMMON_PHRASES = (
    ("-2 smoke", "Any other modifier. One that names a modifier of the game's own replaces it"),
    ('"Drop it!"', "Narration, shown on the card"),
)


def _act(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('Actions')} for {code('/act')}. {text(play.system.turn_rule)}"
    yield from _table((verb.example, verb.meaning) for verb in play.system.actions)


def stat_rows(line: StatLine) -> list[tuple[str, str]]:
    others = [("Stealth 12", "Any other name with a number is a skill")] if line.others else []
    return [*((stat.example, stat.meaning) for stat in line.stats), *others]


def _sheets(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('A character')} {code('/sheet add')}, and {code('/sheet edit')} to change any of it"
    yield from _table(stat_rows(play.system.sheet_line))
    yield f"{bold('A weapon')} {code('/sheet weapon')}, and the same again to change it"
    yield from _table(stat_rows(play.system.weapon_line))
    yield f"{code('/sheet import')} takes a file instead, such as a CSV with a column for the name and for each stat."
    yield small(f"{code('no')} before a stat takes it off. {code('/sheet use')} picks which character you act as.")


def _spells(play: AnyPlay) -> Iterator[str]:
    book = play.system.spellbook
    if book is None:
        yield text(f"{play.system.name} has no spells. One that attacks can be typed as a weapon.")
        return
    casting = (verb for verb in play.system.actions if "spell" in verb.declaration.model_fields)
    yield bold("Spells")
    yield from _table((f"/act {verb.example}", verb.meaning) for verb in casting)
    yield f"They come with an imported sheet, or from {code('/sheet spell')}, as in {code(book.line.example)}"
    yield from _table(stat_rows(book.line))


def _markers(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('Markers')} The GM can add any other as a reminder, with {code('/gm mark')}."
    yield from quoted(f"{bold(kind.name)} {text(kind.effect)}" for kind in (*play.system.markers, HIDDEN_KIND))
    yield f"Any marker can carry modifiers, as in {code('marker:Blessed +1 to hit, -1 to be hit')}."
    yield text(roll_modifiers.choices(play.system))


def _roll(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('Rolling')} with {code('/roll')} is not a turn. Dice work with no game, too."
    yield from _table(
        [
            *DICE_FORMS,
            *((example, "A check") for example in play.system.check_examples),
            *([("Stealth vs Guard's Per", "A contest")] if play.system.contest else []),
        ]
    )
    yield small(f"A reason goes after {code('#')}, and story in quotes. With {code('as:thugs')}, each makes the check.")


DICE_FORMS = (
    ("3d6+1d4-1", "Dice, also as 2d+1 cut, 6dx3, d% or 4dF. Words may follow to say what for"),
    ("4d6kh3", "Keeps the highest 3. Also kl3, drop lowest, and d20+4 adv or dis"),
    ("3d6!", "Sixes explode. With 3d6 e6 they do so once, and 3d6 r1 rerolls ones once"),
    ("10d6 4+", "Counts successes. Also 10d6 t4, and 6d6 hitting on 4+"),
    ("d20+5 >= 15", "Compares the total"),
    ("6 4d6kh3", "Rolls it 6 times. Different rolls go between semicolons"),
)


def _turns(play: AnyPlay) -> Iterator[str]:
    system, reacting = play.system, []
    for reaction in system.reactions:
        first, second = (each.label.lower() for each in reaction.choices[:2])
        reacting.append((f"/orders {first}", f"{reaction.name}, without asking you. Or {second}, or ask"))
    yield f"{bold('Turns')} You are pinged when you are up, and reminded once. {text(system.turn_rule)}"
    yield from _table(
        [
            ("/status", "Whose turn it is, and what you can do"),
            ("/turn done", "Passes"),
            *reacting,
            (f"/orders at deadline: {system.attack.example}", f"In place of the default, which is {system.safest[0]}"),
            (f"/orders next: {system.actions[0].example}", "Done as soon as you are up. Also show, and clear"),
            ("/orders auto", "Fights by itself. Add cautious, reckless, a target, or flee below half HP"),
            ("/orders at deadline: auto", "The same, but only if you miss a deadline"),
            ("/away until:monday", "Nobody waits for you until then, or until you act"),
            ("/log", "What has happened"),
        ]
    )


def _map(play: AnyPlay) -> Iterator[str]:
    yield f"{bold('The map')} is optional. It gives range, cover and sight, though what you type wins."
    yield from _table(
        [
            ("/map show", "The picture, and how far off everyone is"),
            ("/act description:move to D7", "Moves you, round any wall"),
            ("/map new size:20x15", f"For the GM. A square is 1 {play.system.ground.unit}, unless scale says"),
            ("/map place name:thugs square:D7-D9", "Players can place their own, outside a fight"),
            ("/map terrain kind:wall squares:C1-C4", "Or " + listed(kinds(play.system)[1:8], "or")),
        ]
    )


def _gm(play: AnyPlay) -> Iterator[str]:
    yield bold("For the GM")
    yield from _table(
        [
            ("/turn start", "Starts a fight with turns and deadlines. Then /turn next and /turn end"),
            ("/orders description:auto as:thugs", "They fight by themselves. Play my side does so for one turn"),
            ("/gm forecast", "Plays the fight out 200 times, and says who wins"),
            ("/summary schedule when:daily 18:00", "Posts the story so far"),
            ("/sheet add hidden:true", "A character that players do not know of"),
            ("/attack as:thugs", "Acts as any characters. Add force to the description to set a rule aside"),
            ("/sheet add count:5", "Makes Thug 1 to Thug 5. Then of:thugs or target:thugs means them all"),
            ("/gm set", "Changes any figure: = sets it, and += and -= adjust it"),
            ("/gm mark", "Sets a marker, for some turns or until /gm unmark"),
            ("/gm mark marker:Blessed +1 to hit", "One that changes rolls. /help topic:markers lists them"),
            ("/gm undo", "Takes back the newest change, or with to: everything after that entry"),
            *((f"/gm do {tool.example}", tool.meaning) for tool in play.system.tools),
            ("/game gm", "Names another GM"),
        ]
    )
    yield bold("Settings")
    yield from game_cards.settings(play.settings)


class Topic(NamedTuple):
    title: str
    lines: Callable[[AnyPlay], Iterator[str]]


TOPICS = {
    "attack": Topic("Attacking", _attack),
    "act": Topic("Other actions", _act),
    "turns": Topic("Turns, orders and auto", _turns),
    "sheets": Topic("Characters and weapons", _sheets),
    "spells": Topic("Spells", _spells),
    "markers": Topic("Markers", _markers),
    "roll": Topic("Rolling dice", _roll),
    "map": Topic("The map", _map),
    "gm": Topic("For the GM", _gm),
}
