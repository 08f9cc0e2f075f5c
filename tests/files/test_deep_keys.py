"""A key of very many dotted parts is refused before the TOML parser spends their square on it."""

import tomllib

import pytest

from tigertally.core.base.errors import BadInput
from tigertally.core.files.check import check_file
from tigertally.core.files.rules.loading import load_rules, shipped_rules
from tigertally.core.files.toml.reader import Source, parse
from tigertally.tui.toolkit.settings import load_settings

KEY = ".".join(["a"] * 20_000)
LINES = {
    "bare": f"{KEY} = 1",
    "spaced": KEY.replace(".", " .\t") + " = 1",
    "quoted": KEY.replace("a", '"a#\\""') + " = 1",
    "literal": KEY.replace("a", "'='") + " = 1",
    "table": f"[{KEY}]",
    "list of tables": f"[[{KEY}]]",
    "inline": f"x = [{{ y = '''\"''', {KEY} = 1 }}]",
}


@pytest.fixture
def unparsed(monkeypatch):
    shipped_rules()
    loads = tomllib.loads

    def only_short(text):
        assert len(text) < len(KEY), "the parser was handed the key"
        return loads(text)

    monkeypatch.setattr(tomllib, "loads", only_short)


@pytest.mark.parametrize("form", LINES)
def test_every_way_of_writing_it(unparsed, form):
    with pytest.raises(BadInput, match=r"deep\.toml:2: nested more than 20 deep"):
        parse(Source("deep.toml", f"# it's deep\n{LINES[form]}\n"))


@pytest.mark.parametrize(
    "read", [load_rules, load_settings, lambda file: check_file(shipped_rules(), file)]
)
def test_the_readers_of_files(unparsed, tmp_path, read):
    (file := tmp_path / "deep.toml").write_text(LINES["bare"])
    with pytest.raises(BadInput, match="nested more than 20 deep"):
        read(file)


@pytest.mark.parametrize("setting", [f"{KEY}=1", f"dice={{ {KEY} = 1 }}"], ids=["key", "value"])
def test_a_setting(unparsed, setting):
    with pytest.raises(BadInput):
        load_rules(None, [setting])


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_and_comments_are_no_key(quote):
    assert parse(Source("", f"# {KEY}\nmap = {quote}{KEY}{quote} # {KEY}")) == {"map": KEY}
