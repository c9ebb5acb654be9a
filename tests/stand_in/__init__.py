"""Discord on loopback, for `enfilade run` in a process of its own.

Everything goes through discord.py's own HTTP client, rate limiter and gateway. It follows Discord's documentation, and
has not been compared with the live service. Its deadlines and rate limits count only the time that a test skips, on
its clock and the bot's together, so a slow machine fails no test.
"""
