"""How many characters the ordinary ranges allow."""

from itertools import product

from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.rules.profile import Profile, most_breath, most_life, profile_faults

LIMITS = shipped_rules().profiles
SCORES = list(product((-1, 0, 1), repeat=8))
BUILDS = [Profile(*scores) for scores in SCORES if scores.count(0) >= 4]


def test_of_1697_builds_927_are_playable():
    assert len(BUILDS) == 1697
    assert sum(most_life(LIMITS, build) <= 0 for build in BUILDS) == 607
    assert sum(most_breath(LIMITS, build) <= 0 for build in BUILDS) == 239
    assert sum(not profile_faults(LIMITS, Profile(*scores)) for scores in SCORES) == 927


def test_of_420_usual_builds_252_are_playable():
    usual = [Profile(*scores) for scores in SCORES if scores.count(1) == scores.count(-1) == 2]
    assert (len(usual), sum(not profile_faults(LIMITS, build) for build in usual)) == (420, 252)
