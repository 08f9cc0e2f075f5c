"""No translation is missing, stale or without its fields."""

import tomllib
from functools import cache

import pytest
from babel.messages.catalog import Catalog, Message

from tigertally.core.base import language
from tigertally.core.base.messages import listed, message
from tigertally.core.base.names import local_name
from translating import catalogues, sources

english = cache(sources.template)


@pytest.mark.parametrize("code", catalogues.CODES)
def test_a_language_is_whole(code):
    assert list(catalogues.faults(code, english())) == [], "see ./run translate"


def test_new_english_and_english_that_is_gone_are_faults():
    template = Catalog()
    template.add("A sentence that nobody has translated.")
    found = list(catalogues.faults("fr", template))
    assert "'A sentence that nobody has translated.' is missing" in found
    assert "'Settings' is no longer in the game" in found


@pytest.mark.parametrize(
    ("french", "fault"),
    [
        ("{name} perd {n} hommes", None),
        ("", "is not translated"),
        ("{nom} perd {n} hommes", "needs the fields"),
        ("{name} perd des hommes", "needs the fields"),
        ("{name} perd {n} hommes}", "needs the fields"),
    ],
)
def test_a_translation_has_the_fields_of_its_english(french, fault):
    found = catalogues.fault_of(Message("{name} loses {n} men", french))
    assert found is None if fault is None else found.startswith(fault)


def test_french_counts_nought_as_one_and_chinese_has_no_plural():
    days = {
        code: [language.catalogue(code).ngettext("{n} day", "{n} days", n) for n in (0, 1, 2)]
        for code in ("fr", "zh-Hant")
    }
    assert [form.split()[-1] for form in days["fr"]] == ["jour", "jour", "jours"]
    assert len(set(days["zh-Hant"])) == 1


@pytest.mark.parametrize(("code", "words"), [("fr", "a, b et c"), ("zh-Hant", "a、b和c")])
def test_a_list_has_its_languages_punctuation(code, words):
    assert listed("abc", "and", language.catalogue(code)) == words


@pytest.mark.parametrize(
    ("name", "traditional", "simplified"),
    [
        ("Ma Su", "馬謖", "马谡"),
        ("Luoyang", "洛陽", "洛阳"),
        ("Luoyang 2", "洛陽 2", "洛阳 2"),
        ("Tatie Danielle", "Tatie Danielle", "Tatie Danielle"),
    ],
)
def test_chinese_names(name, traditional, simplified):
    written = [local_name(language.catalogue(code), name) for code in ("zh-Hant", "zh-Hans")]
    assert written == [traditional, simplified]


def test_a_message_names_a_man_in_the_readers_script():
    said = message("battle.in_flight", name="Ma Su")
    assert "馬謖" in said.worded(language.catalogue("zh-Hant"))
    assert "Ma Su" in said.english


@pytest.mark.parametrize(
    ("term", "theirs"),
    [("power", "Puissance"), ("margin", "MR"), ("breath", "points de souffle"),
     ("courier", "傳令兵"), ("morale", "士氣")],
)  # fmt: skip
def test_the_glossary_has_the_sources_terms(term, theirs):
    glossary = tomllib.loads((sources.DATA / "locale" / "glossary.toml").read_text("utf-8"))
    assert theirs in "; ".join(glossary[term]).split("; ")
