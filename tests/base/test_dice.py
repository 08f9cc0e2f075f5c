from collections import Counter

from tigertally.core.base.dice import Dice, draw


def test_a_roll_does_not_depend_on_the_rolls_before_it():
    used = Dice(7)
    for actor in range(50):
        used.pair(3, actor, "melee")
    assert [used.pair(n, 9, "card") for n in range(20)] == [
        Dice(7).pair(n, 9, "card") for n in range(20)
    ]


def test_every_part_of_the_key_matters():
    keys = [(1, 2, 3, "card", 0), (2, 2, 3, "card", 0), (1, 3, 3, "card", 0), (1, 2, 4, "card", 0)]
    keys += [(1, 2, 3, "melee", 0), (1, 2, 3, "card", 1), (1, 3, 2, "card", 0)]
    assert len({draw(*key) for key in keys}) == len(keys)


def test_all_thirty_six_throws_are_equally_likely():
    throws = Counter(
        Dice(1).pair(round, actor, "card") for round in range(360) for actor in range(50)
    )
    assert set(throws) == {(luck, bad) for luck in range(1, 7) for bad in range(1, 7)}
    # Chi-squared with 35 degrees of freedom passes 67 once in a thousand.
    assert sum((count - 500) ** 2 / 500 for count in throws.values()) < 67


def test_a_percentile_covers_its_range_and_no_more():
    assert {Dice(1).below(100, round, 1, "escape") for round in range(2000)} == set(range(100))


def test_a_die_is_the_draw_modulo_its_faces_whatever_the_seed():
    """The compiled engine works in signed machine words, and must not let that show."""
    for seed in (0, 7, -1, 2**63 - 1, 2**63, 2**70):
        for nth in range(20):
            for limit in (1, 36, 100, 3600, 1 << 60):
                whole = draw(seed, 5, 2**48 - 1, "hit", nth)
                assert Dice(seed).below(limit, 5, 2**48 - 1, "hit", nth) == whole % limit


def test_the_mixing_is_splitmix64s():
    """From state 0 its first output is 0xE220A8397B1DCDAF, and an empty purpose adds nothing."""
    assert draw(1, 0, 0, "") == 0xE220A8397B1DCDAF
