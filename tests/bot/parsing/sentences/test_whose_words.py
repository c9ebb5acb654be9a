"""Which system, and which character, a phrase belongs to."""

import pytest

from rules.core.base.refusal import Refusal
from tests import phrasebook
from tests.scenes import Scene


def test_a_gurps_stat_in_an_m42_attack_is_refused_with_m42s_own_phrases():
    scene = Scene("m42").add("Ann", "BS 3", Lasgun="S 3, range 24").add("Orks", "T 4")
    with pytest.raises(Refusal, match=r"“Acc 4” is from another game\. In M42") as refused:
        scene.plan("at the orks, Acc 4")
    assert ("gone to ground" in refused.value.reason, "braced" in refused.value.reason) == (True, False)


def test_each_posture_belongs_to_whoever_it_is_said_of():
    read = phrasebook.gurps_scene().read("M4 at Thug, 10 yd, I am prone and he is kneeling")
    assert (read.own_posture, read.posture) == ("Prone", "Kneeling")
