"""Dice for a success roll."""


def rolling(total):
    """Three dice that come to this: `rolling(11)` is `"344"`."""
    return "".join(str((total + nth) // 3) for nth in range(3))
