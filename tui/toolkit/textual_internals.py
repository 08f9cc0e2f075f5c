"""All that relies on Textual's private names. Look here first when Textual is upgraded."""

from rich.console import Console
from rich.text import Text
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.widget import Widget


def new_parser() -> XTermParser:
    """It turns a terminal's text into Textual's events, through `feed` and `tick`."""
    return XTermParser()


def terminal_size(driver: LinuxDriver) -> tuple[int, int]:
    return driver._get_terminal_size()


class _RawUpdate(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def send_to_terminal(widget: Widget, text: str) -> None:
    """As one frame, escapes and all, without Textual's compositor."""
    widget.app._display(widget.screen, _RawUpdate(text))  # type: ignore[arg-type]


class BaseApp(App[None], inherit_bindings=False):
    @property
    def is_exiting(self) -> bool:
        return self._exit

    def crash_report(self) -> str:
        """Called while the exception is being handled."""
        raise NotImplementedError

    def _fatal_error(self) -> None:
        """Textual's own report prints every local, which runs to thousands of lines here."""
        self._exit_renderables.append(Text(self.crash_report()))
        self._close_messages_no_wait()
