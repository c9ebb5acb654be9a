"""Where the `enfilade` command starts."""

import ctypes
import gc
import os
import sys

_ARENA_MAX = -8
"""glibc's M_ARENA_MAX."""


def _share_the_process() -> None:
    """Settings for a process whose worker threads must neither hold up the event loop nor hoard memory."""
    sys.setswitchinterval(0.0005)  # A reply takes Python's lock many times, and would wait 5 ms for it each time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("VIPS_CONCURRENCY", "1")
    # glibc gives each thread a heap of its own, where what one frees is of no use to the others.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_ARENA_MAX, 1)


def main() -> None:
    _share_the_process()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would look for them in every installed package.
    # What is imported stays for good, so the collector is spared looking through it, now and in every later pause.
    gc.disable()
    from bot.cli import app

    gc.freeze()
    gc.set_threshold(10_000)  # No thread runs during a collection, and a large game would set off thousands.
    gc.enable()
    app(prog_name="enfilade")


if __name__ == "__main__":
    main()
