"""A fight on a ship's deck, for the tests of prose. The fixture `deck` plays it."""

DECK = """
    gm> /game start system:gurps-book
    gm> /sheet add name:Ann player:@ann stats:"ST 12, DX 12"
    gm> /sheet add name:Bob player:@bob stats:"HP 12"
    gm> /sheet weapon of:Ann name:Broadsword stats:"skill 14, sw+1 cut or thr+2 imp, reach 1"
    gm> /sheet weapon of:Ann name:Pistol stats:"skill 14, 2d pi, Acc 2, range 150/1500, RoF 3, Rcl 2"
    gm> /sheet add name:Pirate count:3 stats:"HP 40"
    gm> /sheet weapon of:pirates name:Cutlass stats:"skill 12, sw cut, reach 1"
"""
MISSES = "dice 6 5 5"


async def offer(stage, line):
    """The private reply, having checked that nothing was stored."""
    before = await stage.dump()
    [shown] = await stage.play(line)
    assert shown.to
    assert await stage.dump() == before
    return shown
