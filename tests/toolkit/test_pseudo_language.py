"""The toolkit's own pages, in a made-up language of longer and wider words."""

from support.pseudo_language import pseudo_language
from support.stage import Stage

from tigertally.core.base.language import OWN_NAMES
from tigertally.tui.toolkit.bindings import sections
from tigertally.tui.toolkit.dialogues import Chooser, Prompt, Reader, Row, TextArea, confirm
from tigertally.tui.toolkit.form import Form, FormField, Option
from tigertally.tui.toolkit.keys import usual_keys
from tigertally.tui.toolkit.text import tr


def long_text(times=1):
    return " ".join([tr("The quick brown fox jumps over the lazy dog, and then back.")] * times)


class Explained(Chooser):
    sections = ("search", "list")
    detail_rows = 1

    def detail(self, value):
        return [[(long_text(value), "")]]


def test_lists_forms_readers_and_prompts():
    with pseudo_language() as reader:
        rows = [Row([(f"{n}  ", "key"), (long_text(n), "")], n) for n in range(1, 6)]
        field = FormField("fox", long_text()[:20], [Option(long_text(), 1, long_text(4))])
        for page in (
            Explained(long_text(2), rows),
            Explained(tr("Empty")),
            Form(long_text(), [field], lambda _: long_text(3)),
            Reader(long_text(), [[(long_text(4), "")]] * 20),
            Prompt(long_text(), long_text(2), lambda _: long_text(3), long_text(2)),
            TextArea(long_text(), long_text(20), lambda _: long_text(3), long_text(2)),
            confirm(long_text(), long_text(), lambda: None),
        ):
            stage = Stage(page)
            reader.try_every_action(stage)
            reader.look(stage)


def test_settings_and_the_list_of_keys(tmp_path):
    with pseudo_language() as reader:
        reader.allow(
            "--difficulty", "ctrl+h", *sections(), *(n for t in usual_keys().values() for n in t)
        )
        reader.allow(*OWN_NAMES.values(), "ais")  # each language is listed by its own name
        stage = Stage(Chooser(tr("Empty")), settings_file=tmp_path / "settings.toml").press("f2")
        for field in stage.top.fields[:-1]:
            for _ in field.options:
                reader.look(stage.press("right"))
            stage.press("down")
        reader.look(stage)
        for keys in (["enter"], ["enter"], ["j"], ["ctrl+h"], ["escape", "end"], ["?"]):
            reader.look(stage.press(*keys))
