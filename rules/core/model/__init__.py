"""The frozen records that a game and its reports are made of."""
