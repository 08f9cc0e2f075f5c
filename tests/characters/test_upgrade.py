"""A character's day as format 1 stored it."""

import msgspec
from support.characters import RULES, man

from tigertally.core.characters.character import DayResult
from tigertally.core.saves.format_2.characters import upgrade_day
from tigertally.tui.characters.day_words import why_lines


def test_a_day_of_format_1_gets_codes_and_reads_as_it_did():
    modifiers = [["Physical", 2], ["Talent", 1], ["Quality", 2], ["wounds", -1], ["ailing", -1]]
    plain = {
        "character": msgspec.to_builtins(man()),
        "action": "drill",
        "rolls": [[5, 2, modifiers, 6, True, 0, False]],
        "hindered": "1 iron ore (he has 0); a market",
    }
    upgrade_day(plain)
    day = msgspec.msgpack.decode(msgspec.msgpack.encode(plain), type=DayResult)
    assert [code for code, _ in day.rolls[0].modifiers] == [
        "tier_physical", "work_talent", "work_quality", "work_wounds", "work_ailing",
    ]  # fmt: skip
    text = " ".join("".join(t for line in why_lines(RULES, 1, day) for t, _ in line).split())
    assert "he needs 1 iron ore (he has 0); a market." in text
    assert "+2 Physical +1 Talent +2 Quality -1 wounds -1 ailing" in text
