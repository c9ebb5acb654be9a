"""What the tests of turns and of orders share."""

MISS = "dice 6 6 5\n"
HIT_BOB = 'dice 3 3 3\ngm> /attack as:Thug description:"Bob\'s torso, 2 yd, force"\n'
PLAYERS_PASS = "ann> /turn done\nbob> /turn done\n"


def pings(shown):
    return [name for message in shown for name in message.pings]


def told(shown):
    return "\n".join(message.text for message in shown if not message.edited)
