"""Fills in the manual's tables from what the systems and commands declare. Run as a module to rewrite them."""

import re

from discord import app_commands

from bot.cards.help import COMMON_PHRASES, stat_rows
from bot.cogs import COGS
from bot.parsing.sentences.pieces import phrases_of
from rules.core.commands.settings import settings_of
from rules.gurps.basics.traits import TRAITS, Occasion
from rules.systems import system_of
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands():
    for cog in COGS:
        for command in cog().walk_app_commands():
            if isinstance(command, app_commands.Command):
                options = [
                    each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
                ]
                yield " ".join([f"/{command.qualified_name}", *options]), command.description


def settings(system, preset):
    values = system.presets[preset]
    for name, field in settings_of(values).items():
        yield f"{name} {getattr(values, field)}", type(values).model_fields[field].description


def unapplied_traits():
    for occasion in Occasion:
        names = [trait.name for trait in TRAITS.values() if trait.named_when is occasion]
        yield "`, `".join(names), f"Named when it is {occasion.name.lower().replace('_', ' ')}"


def table(what, preset=None):
    system = preset and system_of(preset)
    rows = {
        "commands": commands,
        "attack": lambda: [*((each.example, each.meaning) for each in phrases_of(system.attack)), *COMMON_PHRASES],
        "actions": lambda: [(verb.example, verb.meaning) for verb in system.actions],
        "tools": lambda: [(verb.example, verb.meaning) for verb in system.tools],
        "sheet": lambda: stat_rows(system.sheet_line),
        "weapon": lambda: stat_rows(system.weapon_line),
        "spell": lambda: stat_rows(system.spellbook.line),
        "markers": lambda: [(kind.name, kind.effect) for kind in system.markers],
        "unapplied": unapplied_traits,
        "settings": lambda: settings(system, preset),
    }[what]()
    lines = [f"| `{example}` | {meaning} |" for example, meaning in rows if meaning]
    return "\n".join(["| Type | Meaning |", "|---|---|", *lines])


def filled(page):
    return re.sub(
        r"(<!-- table: (.*?) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{table(*found[2].split())}\n{found[3]}",
        page.read_text("utf-8"),
        flags=re.DOTALL,
    )


def scripts(page):
    return re.findall(r"```enfilade\n(.*?)```", page.read_text("utf-8"), flags=re.DOTALL)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page), "utf-8")
