from html.parser import HTMLParser
from pathlib import Path

from support.bench import SAVE, BenchStage, printed
from support.stage import paddock

NASTY = "<script>x</script> [a](http://b) <http://c> & 甲"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data

    def stands_alone(self):
        return (
            not {"script", "a", "img", "link"} & {*self.tags}
            and not {"src", "href"} & self.attributes
        )


def test_a_batch_has_its_charts_and_its_title_stays_text():
    printed("sim", "duel", "-n", 4, "-j", 1, "--set", f'title="{NASTY}"', "--html", "a.html")
    page = Page("a.html")
    assert page.stands_alone() and NASTY in page.text and "Is it a good game?" in page.text
    assert page.tags.count("svg") == 2  # the games' lengths, and where men fell


def test_the_minutes_have_a_map_for_each_note_and_notes_stay_text():
    table = BenchStage(paddock() | {"title": NASTY}).turns(2)
    table.press("n").enter(NASTY).press("W").enter("a.html")
    printed("report", SAVE, "--html", "b.html")
    page = Page("a.html")
    assert page.stands_alone() and page.text.count(NASTY) == 3  # the title twice, and the note
    assert page.tags.count("svg") == 3  # the note's map, the armies' nerve, and the last map
    assert Path("b.html").read_text() == Path("a.html").read_text()
