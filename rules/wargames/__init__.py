"""Three wargames that shoot alike: a short chain of d6 tests, in which each die that passes goes on to the next."""

from rules.wargames import flames, forty_k, m42

SYSTEMS = (m42.SYSTEM, forty_k.SYSTEM, flames.SYSTEM)
