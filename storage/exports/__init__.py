"""A whole game as one file: its rows, under the version of the tables that they came from.

It names no Discord user, server, channel or message. An older file is brought up to date by the database's own
migrations. Neither writing nor reading one holds its log in memory.
"""

FORMAT = "enfilade-game"
TABLES = ("games", "people", "characters", "prompts", "armoury", "pictures", "log")
LEFT_BEHIND = ("game_id", "server_id", "channel_id", "user_id", "interaction_id", "is_gm", "acting_as")
FIRST_ENTRY = "first_entry"
"""The key for the number of the first log entry. A file has it only if its oldest entries were left out."""
