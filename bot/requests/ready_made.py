"""A system's ready-made scene: setting it up, and handing out its heroes."""

from bot.cards import buttons
from bot.cards.messages import Message
from bot.parsing import squares, stat_lines
from bot.refereeing.map_image import sketch
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.base.text import listed
from rules.core.commands import map_editing, roster
from rules.core.engine.play import AnyPlay
from rules.core.engine.ready_made import FOES, HEROES, Role
from rules.core.grid.board import Board, Terrain
from rules.core.model.characters import AnyCharacter
from rules.core.model.report import Step
from rules.core.model.standing_orders import Auto, StandingOrders


def set_up(table: Table) -> None:
    """Everyone is on auto, the heroes until somebody takes them."""
    play, scene, game_id = table.play, table.play.system.ready_made, table.stored.id
    table.require_gm("set up a scene")
    if play.characters or play.board.width or scene is None:
        raise Refusal("A ready-made scene needs an empty game. Start one in another channel.", "/game start")
    with play.saying_into([]):
        width, height = squares.size(scene.size)
        map_editing.begin(play, Board(width=width, height=height, scale=scene.scale))
        for kind, where in scene.terrain.items():
            map_editing.lay(play, next(each for each in Terrain if str(each) == kind), squares.areas(where))
        heroes = [each for role in scene.heroes for each in _bring_on(play, role, HEROES)]
        foes = [each for role in scene.foes for each in _bring_on(play, role, FOES)]
    play.section.headline, play.section.subtitle, play.section.narration = scene.title, "", scene.story
    play.say(*(Step(label=each.name, key=True, working=listed(each.sheet.items)) for each in heroes))
    play.say(Step(working=f"{listed(each.name for each in foes)} fight by themselves, as do any heroes left over"))
    table.output.picture = sketch(table, for_everyone=True)
    taking = [buttons.take_hero(game_id, each) for each in heroes]
    choosing = "Choose your characters, and then the GM starts the fight."
    table.output.after_the_card.append(Message(content=choosing, buttons=(*taking, buttons.start_the_fight(game_id))))


def _bring_on(play: AnyPlay, role: Role, side: str) -> list[AnyCharacter]:
    system, where = play.system, squares.each_of(role.squares)
    added = roster.add(
        play, role.name, stat_lines.read(role.stats, system.sheet_line), None, side, len(where) if where[1:] else None
    )
    for weapon, line in role.weapons.items():
        roster.arm(play, [play[each] for each in added], weapon, stat_lines.read(line, system.weapon_line))
    for each, square in zip(added, where, strict=True):
        play.put(play[each].replace(square=square, orders=StandingOrders(auto=Auto())))
    return [play[each] for each in added]


def take(table: Table, character: int) -> None:
    play, hero = table.play, table.seen_by_id(character)
    if hero.player:
        raise Refusal(f"{hero.name} has a player already. Choose another, or make your own.", "/sheet add")
    play.report.involve(hero.id)
    play.put(hero.replace(player=table.me.seat, orders=StandingOrders()))
    play.section.headline = f"{hero.name} has a player"
    play.say(Step(member=table.me.seat), *roster.described(play, hero)[:1])
