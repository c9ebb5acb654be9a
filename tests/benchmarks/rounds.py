"""A whole round with 500 combatants against one with 50, on the simulated server. The two take turns."""

import asyncio
from statistics import median
from time import process_time

from tests.benchmarks.commands import staged

ROUNDS = 7


async def horde(stage, order, combatants):
    await stage.play(f"""
        channel {order}-{combatants}
        gm> /game start system:gurps
        gm> /sheet add name:Ann player:@ann stats:"HP 900000, DR 50, Speed 9, Dodge 5"
        gm> /sheet add name:Orc count:{combatants - 1} stats:"HP 12"
        gm> /sheet weapon of:all name:Gun stats:"skill 12, 2d pi"
        ann> /orders description:dodge
        gm> /turn start order:{order}
    """)


async def one_round(stage, order, combatants, number):
    """Ann passes, and every orc shoots her. Every die shows 3, so each hits and she fails to dodge."""
    await stage.play(f"channel {order}-{combatants}")
    began = process_time()
    await stage.play("ann> /turn done")
    card = await stage.public('gm> /attack as:orcs description:"Ann, 2 yd"')
    seconds = process_time() - began
    assert f"{combatants - 4} more attack" in card, card
    assert f"Round {number + 1}" in card, card
    return seconds * 1000


async def main():
    async with staged() as stage:
        for order in ("sides", "initiative", "free"):
            for combatants in (500, 50):
                await horde(stage, order, combatants)
            pairs = []
            for number in range(1, ROUNDS + 1):
                stage.server.dice.load([3] * 8 * 548)
                pairs.append([await one_round(stage, order, combatants, number) for combatants in (500, 50)])
            many, few = map(median, zip(*pairs, strict=True))
            print(
                f"A round in {order} order, 500 against 50: {many:.0f} ms against {few:.0f} ms, {many / few:.1f} times"
            )


if __name__ == "__main__":
    asyncio.run(main())
