from collections import Counter

import pytest

from tests import phrasebook

LEAST_RIGHT = {"essentials": 1, "gurps": 0.9, "flying-lead": 0.9, "traps": 0.7}


@pytest.mark.parametrize(
    "path", [path for path in phrasebook.FILES if path.stem in LEAST_RIGHT], ids=lambda path: path.stem
)
def test_descriptions_are_understood_and_none_is_misread(path):
    scene, rows = phrasebook.scene_for(path), phrasebook.rows(path)
    verdicts = {typed: phrasebook.verdict(scene, typed, plain)[0] for typed, plain in rows}
    assert [typed for typed, verdict in verdicts.items() if verdict == "misread"] == []
    assert Counter(verdicts.values())["right"] >= LEAST_RIGHT[path.stem] * len(verdicts)
