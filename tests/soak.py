"""Kills the bot at random moments in a stream of attacks, and checks what is left: `python -m tests.soak [kills]`.

Each life of the bot is a process that starts on the file as the last one left it. The journal stands for the channel:
a card is in it from the moment that the simulated Discord takes it. A kill is not a power cut, since the operating
system still writes out all that it was given.
"""

import asyncio
import json
import logging
import multiprocessing
import re
import shutil
import signal
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from simcord.http import router

from bot.offline.server import Server
from storage import games, log
from storage.database import Database
from tests.conftest import Stage

PATIENCE_SECONDS = 120
HP, DAMAGE, ROUNDS = 900_000, 2, 900_000
SCENE = f"""
    gm> /game start system:gurps
    gm> /sheet add name:Ann player:@ann stats:"ST 10"
    gm> /sheet add name:Bob player:@bob stats:"HP {HP}"
    gm> /sheet add name:Thug stats:"HP {HP}"
    gm> /sheet weapon of:Ann name:Gun stats:"skill 12, 1d pi, shots {ROUNDS}(3)"
"""
STREAM = rf"""
    dice 3 3 3 {DAMAGE}
    ann> /attack description:"\"shot-{{0}}-a\" Thug's torso, 2 yd, no defence"
    dice 3 3 3
    ann> /attack description:"\"shot-{{0}}-b\" Bob's torso, 2 yd"
    dice {DAMAGE}
    bob> /answer choice:"no defence"
"""
_SHOT = re.compile(r"shot-\d+-\d+-[ab]")


def _record(journal):
    dispatch = router.dispatch

    def recorded(backend, method, path, **request):
        response = dispatch(backend, method, path, **request)
        if method == "POST":
            journal.write(json.dumps(request["json"].get("data", request["json"])["content"]).encode() + b"\n")
        return response

    router.dispatch = recorded


async def _live(folder, life, telling, playing):
    async with Server.open(folder / "games.db") as server:
        # Only now has the simulator its channel, which on Discord would have been there as the bot started.
        await Stage(server).play("restart" if life else SCENE)
        telling.send((server.channel.id, len(_cards(folder))))
        for nth in count() if playing else ():
            began = time.perf_counter()
            await Stage(server).play(STREAM.format(f"{life}-{nth}"))
            if nth == 1:  # The first pass is slow, as caches fill.
                telling.send(time.perf_counter() - began)


def _child(folder, *arguments):
    logging.getLogger("bot").setLevel(logging.ERROR)
    with (folder / "journal").open("ab", buffering=0) as journal:
        _record(journal)
        asyncio.run(_live(folder, *arguments))


def _run(folder, life, passes):
    """One life, killed so many passes of the stream after it is up to speed, or else ended once it has started.

    Returns its channel, and how many cards had been shown by the time that it had started.
    """
    forking = multiprocessing.get_context("fork")
    hearing, telling = forking.Pipe(duplex=False)
    child = forking.Process(target=_child, args=(folder, life, telling, passes is not None))
    child.start()
    telling.close()
    try:
        said = _heard(hearing)
        if passes is None:
            child.join(PATIENCE_SECONDS)
        else:
            time.sleep(passes * _heard(hearing))
    finally:
        child.kill()
        child.join()
    assert child.exitcode == (0 if passes is None else -signal.SIGKILL), "the bot failed by itself"
    return said


def _heard(pipe):
    assert pipe.poll(PATIENCE_SECONDS), "the bot hung"
    return pipe.recv()


def _cards(folder):
    """Each with its entry number. A refusal has none, and no line of the stream should meet one."""
    texts = [json.loads(line) for line in (folder / "journal").read_bytes().splitlines()]
    numbers = [re.findall(r"#(\d+)", text) for text in texts]
    assert all(numbers), texts[numbers.index([])]
    return [(int(found[-1]), text) for found, text in zip(numbers, texts, strict=True)]


async def _stored(folder, channel_id):
    """Read from a copy, so that recovering the file itself is left to the next bot."""
    with TemporaryDirectory() as scratch:
        for file in folder.glob("games.db*"):
            shutil.copy(file, scratch)
        async with Database(Path(scratch, "games.db")) as database:
            assert [tuple(row) for row in await database.read("PRAGMA integrity_check")] == [("ok",)]
            stored = games.load(database, channel_id)
            return stored.game, {entry.number: entry.report for entry in log.entries(database, stored)}


def _check(game, reports, cards):
    assert sorted(reports) == list(range(1, len(reports) + 1)), "the log has a gap"
    shots = {number: set(_SHOT.findall(report.model_dump_json())) for number, report in reports.items()}
    for number, text in cards:
        assert shots.get(number) == set(_SHOT.findall(text)), f"#{number} was shown, and is lost"
    assert len(set(cards)) == len(dict(cards)), "one entry was shown in two ways"

    fired = [shot for each in shots.values() for shot in each]
    assert len(fired) == len(set(fired)), "an attack is in the log twice"
    at_thug, at_bob = (sum(shot.endswith(letter) for shot in fired) for letter in "ab")
    answers = len(reports) - len(SCENE.strip().splitlines()) - len(fired)
    ann, bob, thug = (each.condition for each in game.characters)
    state = ann.spent.get("Gun", 0), thug.injury, bob.injury, len(game.prompts)
    logged = len(fired), DAMAGE * at_thug, DAMAGE * answers, at_bob - answers
    assert state == logged, f"rounds, injuries and questions are {state}, and by the log {logged}"


def soak(folder, kills, seed=1):
    random, figures, entries = Random(seed), Counter(), 0
    for life in range(kills + 1):
        channel_id, at_start = _run(folder, life, random.uniform(0, 2) if life < kills else None)
        cards = _cards(folder)
        owed = set(range(1, entries + 1)) - dict(cards[:at_start]).keys()
        assert not owed, f"{owed} still owed after a restart"
        game, reports = asyncio.run(_stored(folder, channel_id))
        _check(game, reports, cards)
        entries = len(reports)
        figures["Kills between a commit and its delivery"] += entries > len(dict(cards))
    return {
        "Kills": kills,
        **figures,
        "Changes stored": entries,
        "Changes shown": len(dict(cards)),
        "Cards repeated after a kill, with the same entry number": len(cards) - len(dict(cards)),
    }


if __name__ == "__main__":
    began = time.perf_counter()
    with TemporaryDirectory(prefix="enfilade-") as scratch:
        for label, figure in soak(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200).items():
            print(f"{label}: {figure:,}")
    print(f"Nothing was lost, applied twice, left owed or corrupt. It took {time.perf_counter() - began:.0f} s.")
