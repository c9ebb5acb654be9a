"""A summary of 200 entries and a page of the log, as whole commands on the simulated server and real SQLite."""

import asyncio
from time import perf_counter

from tests.benchmarks.commands import ATTACK, DICE, firefight, staged
from tests.benchmarks.timing import summed_up

ENTRIES, RUNS = 200, 40


async def main():
    async with staged() as stage:
        await firefight(stage, "alley")
        await stage.play('gm> /summary schedule when:"daily 12:00"\nwait 13h')
        for _ in range(ENTRIES):
            await stage.play(f'dice {" ".join(map(str, DICE))}\nann> /attack description:"{ATTACK}"')
        cases = [
            (f"A summary of {ENTRIES} attacks that wound", "/summary now", f"{ENTRIES - 12} lesser events", 1),
            ("A page of the log", "/log", "Ann hits Thug twice", 10),
        ]
        for label, command, words, times_said in cases:
            times = []
            for _ in range(RUNS):
                began = perf_counter()
                shown = await stage.play(f"ann> {command}")
                times.append((perf_counter() - began) * 1000)
                assert "".join(each.text for each in shown).count(words) == times_said
            print(f"{label}:", summed_up(times[1:]))


if __name__ == "__main__":
    asyncio.run(main())
