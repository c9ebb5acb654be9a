"""Where the `enfilade` command starts."""

import gc
import os


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would look for them in every installed package.
    # What is imported stays for good, so the collector is spared looking through it, now and in every later pause.
    gc.disable()
    from bot.cli import app

    gc.freeze()
    gc.enable()
    app(prog_name="enfilade")


if __name__ == "__main__":
    main()
