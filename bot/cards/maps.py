"""The map as one viewer may see it, as a picture with its alt text."""

from bot.cards.map_tokens import tokens
from bot.cards.messages import File
from rules.core.combat import ground
from rules.core.engine.play import AnyPlay


def picture(play: AnyPlay, background: bytes | None, *, for_everyone: bool) -> File:
    from bot.cards import map_drawing

    board, placed = play.board, list(tokens(play, for_everyone=for_everyone))
    scale = f"1 square = {ground.measured(play, board.scale)}"
    who = "; ".join(f"{each.name} at {each.square}" + f" ({each.state})" * bool(each.state) for each in placed)
    return File(
        name="map.jpg" if background else "map.png",
        data=map_drawing.drawn(board, placed, scale, background),
        alt_text=f"Map, {board.width} by {board.height}, {scale}. {who or 'Nobody is on it'}.",
    )
