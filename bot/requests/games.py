"""Beginning a game, and choosing its GMs and its channels."""

import discord

from bot.cards import buttons
from bot.refereeing.table import Table
from rules.core.base.refusal import Refusal
from rules.core.model.report import Step
from rules.systems import PRESETS
from storage import games


def begin(table: Table) -> None:
    table.output.undoable = False
    table.seat(table.me.replace(is_gm=True))
    play = table.play
    play.section.headline, play.section.subtitle = "A game begins", PRESETS[play.before.preset].summary
    play.say(
        Step(label="The GM is", member=table.me.seat),
        Step(label="Make a character", command=f"/sheet add name:Ann stats:{play.system.sheet_line.example}"),
        Step(label="Learn the rest", command="/help"),
    )
    if play.system.ready_made:
        table.output.offers.append(buttons.set_the_scene(table.stored.id))


def link(table: Table, named: int) -> None:
    table.require_gm("link channels to it")
    stored, here = table.stored, table.caller.channel_id
    joining = here if named in (stored.channel_id, *stored.links) else named
    if games.load(table.database, joining):
        raise Refusal("That channel plays a game already. Unlink it, or delete its game, first.")
    table.output.undoable = False
    table.output.statements.append(games.insert_link(stored, joining))
    table.play.section.headline = "This channel joins the game" if joining == here else "Another channel joins the game"


def unlink(table: Table) -> None:
    table.require_gm("unlink channels", or_manager=True)
    if table.caller.channel_id not in table.stored.links:
        raise Refusal("This channel is not a linked one. Use this in the channel to be parted.", "/game show")
    table.output.undoable = False
    table.output.statements.append(games.delete_links([table.caller.channel_id]))
    table.play.section.headline = "This channel leaves the game"


def name_gm(table: Table, member: discord.User, *, remove: bool) -> None:
    table.require_gm("name a GM", or_manager=True)
    table.output.undoable = False
    person = table.person(member.id, is_bot=member.bot)
    if person.is_gm != remove:
        raise Refusal("They are not a GM of this game." if remove else "They are a GM of this game already.")
    table.seat(person.replace(is_gm=not remove))
    if not any(each.is_gm for each in table.people.values()):
        raise Refusal("A game needs a GM. Name another one first.", "/game gm member:@someone")
    table.play.section.headline = "A GM steps down" if remove else "A new GM"
    table.play.say(Step(member=person.seat))
