"""Seeded tests of many random cases run a few of them in `make test`, and all of them in `make soak`."""

import os

IS_THOROUGH = bool(os.environ.get("ENFILADE_THOROUGH"))


def cases(*, quick, thorough):
    return thorough if IS_THOROUGH else quick
