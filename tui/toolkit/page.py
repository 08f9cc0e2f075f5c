"""A page paints itself on a Sheet and answers keys. The app keeps a stack of them.

Pages are plain objects instead of Textual screens, so that a burst of keys always reaches the
page that the key before it opened, and opening a dialogue sends only the dialogue.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from .footer import footer_for, paint_footer
from .keys import KeyAction, actions_in
from .look import Look
from .settings import Settings
from .sheet import Sheet
from .text import Phrase


class Stage(Protocol):
    look: Look
    pages: list["Page"]
    settings: Settings
    settings_file: Path | None  # None where they must not outlast the screen

    def adopt(self, settings: Settings) -> None:
        """They are in force even if it raises BadInput because they cannot be kept."""

    def open(self, page: "Page") -> None: ...

    def close(self, page: "Page") -> None:
        """Closes the page and any above it. Closing the last one quits."""

    def dismiss(self, page: "Page") -> None:
        """Takes away this page alone, leaving any that it has opened. With none left, quits."""

    def open_help(self, page: "Page") -> None: ...

    def open_palette(self, page: "Page") -> None: ...

    def open_settings(self, page: "Page") -> None: ...

    def quit(self) -> None: ...

    def at_exit(self, action: Callable[[], None]) -> None:
        """For stopping work in the background."""

    def repaint(self, afresh: bool = False) -> None: ...

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        """Safe to call from any thread. The screen is painted again afterwards."""


class Part:
    """A job that several pages have, such as stepping through a replay. See `Page.add`."""

    sections: tuple[str, ...] = ()  # of data/ui/keys/; an action calls `do_<name>`

    def opened(self) -> None:
        """Called once its page is on the stage."""

    def uncovered(self) -> None:
        """Called when the page above its own has closed."""

    def pressed(self, key: str) -> None:
        """Called before the page acts on a key."""

    def offers(self, action: str) -> bool:
        """False takes any action of the page out of its keys, footer and help."""
        return True

    def relabel(self, action: KeyAction) -> KeyAction:
        """For any action of the page that means something else where this part is."""
        return action

    def footer_name(self, name: str) -> str:
        """The footer to show in place of the one that the page would."""
        return name

    def guide(self) -> list[str]:
        return []

    def intercept(self, action: str) -> bool:
        """True if it has dealt with any action of the page, whose `do_` is then not called."""
        return False


_P = TypeVar("_P", bound=Part)


class Page(ABC):
    title: str | Phrase = ""
    parts: tuple[Part, ...] = ()
    sections: tuple[str, ...] = ()  # of data/ui/keys/; an action calls `do_<name>`
    footer = ""  # one of the [footers] there; with none, every action that has a label
    floats = False  # the page beneath shows round it
    quit_help: Phrase | None = None  # for it and all above it, if it has `hold_quit`
    stage: Stage

    @abstractmethod
    def paint(self, sheet: Sheet) -> None: ...

    def add(self, part: _P) -> _P:
        """Its keys come first, unless the page's own `sections` give them a place."""
        self.parts = (*self.parts, part)
        new = [name for name in part.sections if name not in self.sections]
        self.sections = (*new, *self.sections)
        return part

    def opened(self) -> None:
        """Called once it is on the stage."""
        for part in self.parts:
            part.opened()

    def uncovered(self) -> None:
        """Called when the page above it has closed."""
        for part in self.parts:
            part.uncovered()

    def reword(self) -> None:  # noqa: B027
        """Called when the language has changed, for a page that keeps what it has worded."""

    def actions(self) -> list[KeyAction]:
        actions = actions_in(self.sections)
        for part in self.parts:
            actions = [part.relabel(each) for each in actions if part.offers(each.name)]
        return actions

    def press(self, key: str) -> None:
        """A printable key is its own character; any other goes by Textual's name for it."""
        for part in self.parts:
            part.pressed(key)
        for action in self.actions():
            if key in action.keys:
                self.act(action.name)
                return
        if key == "ctrl+c":  # whatever keys the player has given to quitting
            self.act("quit")
        elif not any(page.overhear(key) for page in self.stage.pages if page is not self):
            self.unbound(key)

    def overhear(self, key: str) -> bool:
        """A key that a page above had no use for. Returns whether this one has."""
        return False

    def unbound(self, key: str) -> None:  # noqa: B027
        """A key that no page has a use for."""

    def key_for(self, action: str) -> str:
        """What to press for it, for use in a sentence."""
        return next((each.key for each in self.actions() if each.name == action), "")

    def is_key_for(self, key: str, *actions: str) -> bool:
        return any(key in each.keys for each in self.actions() if each.name in actions)

    def act(self, name: str) -> None:
        """The part added last has the first claim on an action, and the page itself the last."""
        if not any(part.intercept(name) for part in self.parts):
            method = f"do_{name}"
            owner = next((part for part in reversed(self.parts) if hasattr(part, method)), self)
            getattr(owner, method)()

    def run(self, name: str) -> None:
        """From the palette: by its key if that would reach it, since keys have side effects."""
        actions = self.actions()
        for action in actions:
            key = action.keys[0]
            if action.name == name and next(a for a in actions if key in a.keys) is action:
                self.press(key)
                return
        self.act(name)

    def paste(self, text: str) -> None:  # noqa: B027
        """Ignored unless the page is taking text, so that a stray paste gives no orders."""

    def click(self, x: int, y: int, button: int) -> None:  # noqa: B027
        """A click that no spot on the sheet has claimed."""

    def drag(self, x: int, y: int) -> bool:
        """The mouse has moved with a button held. Returns whether that changed anything."""
        return False

    def release(self) -> bool:
        """The button is let go. Returns whether that changed anything."""
        return False

    def wheel(self, steps: int) -> None:
        way = "down" if steps > 0 else "up"
        self.press(next((each.keys[0] for each in self.actions() if each.name == way), way))

    def guide(self) -> list[str]:
        """Paragraphs that its help begins with. An override puts its own after its parts'."""
        return [text for part in reversed(self.parts) for text in part.guide()]

    def do_help(self) -> None:
        self.stage.open_help(self)

    def do_actions(self) -> None:
        self.stage.open_palette(self)

    def do_settings(self) -> None:
        self.stage.open_settings(self)

    def do_quit(self) -> None:
        if not any(page.hold_quit() for page in self.stage.pages):
            self.stage.quit()

    def hold_quit(self) -> bool:
        """Quit was pressed here or above. True if this page has opened a question instead."""
        return False

    def do_redraw(self) -> None:
        self.stage.repaint(afresh=True)

    def do_close(self) -> None:
        self.stage.close(self)

    def footer_name(self) -> str:
        """Override it where the footer depends on the state of the game."""
        return self.footer

    def paint_footer(self, sheet: Sheet) -> None:
        name = self.footer_name()
        for part in self.parts:
            name = part.footer_name(name)
        paint_footer(sheet, footer_for(name, self.actions()), self.act)
