"""Chooses the language before any command is built, since their help is worded as they are."""

import gettext
import os
from contextlib import suppress
from importlib.resources import files

from tigertally.core.base import language
from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.messages import located

from ..toolkit.settings import load_settings, settings_file

_FLAG = "--lang"


def choose_language(words: list[str]) -> list[str]:
    """By the flag, wherever it stands, or the settings, or the locale. Returns the other words."""
    asked, rest = _without_the_flag(words)
    code = language.OF_THE_LOCALE
    with suppress(BadInput):  # the command that needs the settings says what is wrong with them
        code = load_settings(settings_file()).language or code
    if asked is not None:
        _speak(code)
        if (named := language.code_for(asked)) is None:
            raise BadInput(located(_FLAG, unknown("language", asked, language.CODES)))
        code = named
    # Whatever a script reads is the same in every language.
    _speak("en" if "--json" in rest else code)
    return rest


def _without_the_flag(words: list[str]) -> tuple[str | None, list[str]]:
    asked, rest, each = None, list[str](), iter(words)
    for word in each:
        if word == "--":
            rest += [word, *each]
        elif word == _FLAG:
            asked = next(each, "")
        elif word.startswith(f"{_FLAG}="):
            asked = word.partition("=")[2]
        else:
            rest.append(word)
    return asked, rest


def _speak(code: language.Code) -> None:
    """Typer words its own headings through the gettext module, which reads the environment."""
    language.use(language.catalogue(code))
    if code != "en":
        os.environ["LANGUAGE"] = language.folder_name(code)
        gettext.bindtextdomain(language.DOMAIN, str(files("tigertally.data") / "locale"))
    gettext.textdomain(language.DOMAIN if code != "en" else "messages")
