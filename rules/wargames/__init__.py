"""Three wargames that shoot alike: a short chain of d6 tests, in which each die that passes goes on to the next."""
