"""Reputation cannot be farmed, and the chronicle keeps the fog."""

import pytest
from markdown_it import MarkdownIt
from msgspec import msgpack
from support.characters import RULES, Loaded, at, man, obey, refused

from tigertally.core.characters.character import Deed
from tigertally.core.characters.chronicle import Chronicle
from tigertally.core.characters.execution import apply
from tigertally.core.characters.orders import Commend, Tell
from tigertally.core.characters.reputation import credit, praise
from tigertally.core.files.rules.loading import load_rules
from tigertally.tui.characters.chronicle_words import chronicle_markdown, entry_words

TALE = "We crossed the river by night and fell upon their camp at dawn."
OTHER = "My horse went lame, so I walked forty miles with the drummers."
CHINESE = "是夜渡河，黎明襲其營，敵軍大潰而走。"
VICTORY = Deed("victory", "Changping")


def book_of(*deeds, rules=RULES):
    book = Chronicle()
    book.record(rules, 1, 1, "Li", "red", deeds)
    return book


@pytest.mark.parametrize("text", [TALE, CHINESE, "Мы перешли реку ночью и напали на лагерь."])
def test_telling_of_a_real_deed_earns_once(text):
    book = book_of(VICTORY)
    deed = book.entries[0].id
    him = obey(man(), Tell(text, deed, manner="mercy"), chronicle=book).character
    assert (him.reputation, him.told, him.known) == (10, 10, {"mercy": 10})
    again = refused(at(today=2, chronicle=book), him, Tell(OTHER, deed))
    assert again == "that deed has been told already"


def test_words_earn_nothing_and_the_manner_needs_none():
    book = book_of(VICTORY)
    deed = book.entries[0].id
    assert obey(man(), Tell("asdf qwer zxcv uiop hjkl vbnm", deed), chronicle=book).reputation == 0
    told = obey(man(), Tell("", deed, manner="valour"), chronicle=book)
    assert told.character.known == {"valour": 10}
    assert refused(at(), man(), Tell("", manner="valour")) == "that is no deed of his"


def test_a_tale_of_nothing_or_of_anothers_deed_earns_nothing():
    book = book_of(VICTORY)
    assert obey(man(), Tell(TALE), chronicle=book).reputation == 0
    stolen = Tell(OTHER, book.entries[0].id)
    assert refused(at(id=2, chronicle=book), man(), stolen) == "that is no deed of his"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TALE, "told before"),
        (TALE.upper() + " 2", "told before"),
        (TALE.replace("e", "é").replace(" ", "\u200b "), "told before"),
        (TALE.replace("dawn", "noon"), "told before"),
        (f"{TALE} {OTHER}", "told before"),
        ("ha" * 100, "too little"),
        ("We won.", "too little"),
        ("word " * 9000, "the limit is 500"),
    ],
)
def test_repeated_or_empty_text_is_refused(text, cause):
    book = Chronicle()
    obey(man(), Tell(TALE), chronicle=book)
    assert cause in refused(at(today=9, id=2, side="blue", chronicle=book), man(), Tell(text))


def test_only_another_seat_may_commend_and_only_once():
    book = Chronicle()
    obey(man(), Tell(TALE), chronicle=book)
    order = Commend(book.entries[0].id)
    for own in (at(chronicle=book), at(id=2, chronicle=book), at(seat="Wu", chronicle=book)):
        assert refused(own, man(), order) == "nobody may commend his own tale"
    assert obey(man(), order, id=5, side="blue", chronicle=book).yields.praised == (1, 4)
    assert "already" in refused(at(id=6, side="blue", chronicle=book), man(), order)


def test_reputation_is_capped_by_the_day():
    him = man()
    for _ in range(9):
        him = praise(RULES, him, 4, today=3).character
    assert him.reputation == 12
    assert praise(RULES, him, 4, today=4).character.reputation == 16


def test_reputation_reveals_a_spring_but_a_path_takes_tales():
    day = credit(RULES, man(reputation=59), VICTORY, 1)
    assert (day.character.knowledge, day.yields.reveals) == (("springs",), ("spring",))
    day.character.told = 21
    assert praise(RULES, day.character, 4, 2).yields.reveals == ("path",)


def test_blue_sees_the_same_whatever_red_does_in_secret():
    rules = load_rules(None, ["lives.fame.shelf=3"])

    def blue_knows(secrets):
        book = Chronicle()
        book.record(rules, 1, 1, "Li", "red", [VICTORY], ["blue", *["green"] * secrets])
        book.record(rules, 1, 5, "Ji", "blue", [Deed("defeat", "Changping")], ["red"] * secrets)
        hidden = 123
        if secrets:
            obey(man(), Tell(OTHER, book.seen_by("red")[0].id, False), chronicle=book, rules=rules)
            hidden = book.entries[-1].id
            took = [Deed("took", f"Fort {n}") for n in range(9)]
            book.record(rules, 2, 1, "Li", "red", took, ["green"])
        about = book.entries[-1].id if secrets else None
        obey(man(), Tell(TALE, about), today=3, chronicle=book, rules=rules)
        blue = at(today=3, id=5, side="blue", chronicle=book, rules=rules)
        answers = [
            refused(blue, man(), o) for o in (Tell(OTHER), Commend(hidden), Tell(CHINESE, hidden))
        ]
        return book.seen_by("blue"), answers, book.seen_by("red")

    open_handed, secretive = blue_knows(False), blue_knows(True)
    assert open_handed[:2] == secretive[:2]
    assert len(secretive[0]) == 3
    assert open_handed[2] != secretive[2]


def test_a_public_tale_reaches_every_side_and_the_umpire_reads_each_entry_once():
    book, sides = Chronicle(), ("qin", "zhao", "han")
    book.record(RULES, 1, 1, "Li", "qin", [VICTORY], ["zhao"])
    apply(at(side="qin", chronicle=book)._replace(sides=sides), man(), Tell(TALE), Loaded())
    assert [len(book.seen_by(side)) for side in (*sides, None)] == [2, 2, 1, 2]


def test_the_chronicle_is_bounded_but_remembers_a_lost_tale():
    rules = load_rules(None, ["lives.fame.shelf=1"])
    book = book_of(*(Deed("took", f"Fort {n}") for n in range(50)), rules=rules)
    for text in (TALE, OTHER):
        obey(man(), Tell(text), chronicle=book, rules=rules)
    book = msgpack.decode(msgpack.encode(book), type=Chronicle)
    assert [entry.text or entry.deed.what for entry in book.entries] == ["Fort 49", OTHER]
    assert "told before" in refused(at(chronicle=book, rules=rules), man(), Tell(TALE))


def test_the_daily_round_of_free_officers_does_not_crowd_out_a_victory():
    book = book_of(VICTORY)
    for who in range(2, 202):
        book.record(RULES, 2, who, "Wu", "red", [Deed("grew", "might", 1)], aside=True)
    assert (len(book.entries), book.entries[0].deed) == (151, VICTORY)


def test_a_tale_stays_text_in_markdown():
    text = (
        "# <b>Lo</b> [a](http://x.example) *we* `won` \\ &amp; 1. 勝\n---\n\x1b[31m www.x.example"
    )
    book = book_of(VICTORY)
    obey(man(name="![Li](x)"), Tell(text, book.entries[0].id), chronicle=book)
    tokens = MarkdownIt().parse(chronicle_markdown(RULES, book.seen_by("red")))
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    assert [part.content for part in parts] == [
        "Chronicle",
        "Day 1",
        "Deed: Li won a battle at Changping.",
        "A tale by ![Li](x), of this deed: ![Li](x) won a battle at Changping.",
        "“# <b>Lo</b> [a](http://x.example) *we* `won` \\ &amp; 1. 勝 --- [31m www.x.example”",
    ]


def test_a_witness_reads_what_eyes_could_see_and_no_more():
    book = Chronicle()
    book.record(RULES, 1, 1, "Li", "red", [VICTORY, Deed("rank", number=3)], ["blue"])
    assert [each.deed.kind for each in book.seen_by("red")] == ["victory", "rank"]
    (seen,) = book.seen_by("blue")
    assert entry_words(RULES, seen).startswith("Li (enemy) won a battle")
