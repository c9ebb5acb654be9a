"""What the commands that are not deeds do to a game, in any system."""
