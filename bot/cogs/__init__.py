"""The slash commands, one family to a file, and the buttons."""

from bot.cogs.buttons import Buttons
from bot.cogs.combat import Combat
from bot.cogs.game import Game
from bot.cogs.gm import GM
from bot.cogs.information import Information
from bot.cogs.sheets import Sheets

COGS = (Combat, Information, Game, Sheets, GM, Buttons)
