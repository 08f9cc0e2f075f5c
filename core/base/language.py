"""The language that a person reads. A process has only one, since each seat has its own process."""

import os
import re
from collections.abc import Mapping
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import Literal, get_args

Code = Literal["en", "fr", "zh-Hant", "zh-Hans"]
CODES: tuple[Code, ...] = get_args(Code)
OWN_NAMES: dict[Code, str] = {
    "en": "English", "fr": "Français", "zh-Hant": "繁體中文", "zh-Hans": "简体中文",
}  # fmt: skip
DOMAIN = "tigertally"
ENGLISH = NullTranslations()

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
_TRADITIONAL = {"hant", "tw", "hk", "mo"}
_current = ENGLISH


def current() -> NullTranslations:
    return _current


def use(translations: NullTranslations) -> None:
    global _current
    _current = translations


def folder_name(code: Code) -> str:
    return code.replace("-", "_")


def code_of(translations: NullTranslations) -> str:
    return translations.info().get("language", "en").replace("_", "-")


def is_chinese() -> bool:
    return code_of(_current).startswith("zh")


@cache
def catalogue(code: Code) -> NullTranslations:
    if code == "en":
        return ENGLISH
    folder = files("tigertally.data") / "locale" / folder_name(code) / "LC_MESSAGES"
    with (folder / f"{DOMAIN}.mo").open("rb") as compiled:
        return GNUTranslations(compiled)


def code_for(locale: str) -> Code | None:
    """Of a name such as fr_CA.UTF-8 or zh-Hant."""
    tongue, *rest = re.split(r"[-_.@]", locale.strip().lower())
    if tongue == "zh":
        return "zh-Hant" if _TRADITIONAL & {*rest} and "hans" not in rest else "zh-Hans"
    return next((code for code in CODES if code == tongue), None)


def of_locale(environment: Mapping[str, str]) -> Code:
    """LANGUAGE lists several. Of the others, the first that is set decides."""
    wished, *locales = (environment.get(name, "") for name in _VARIABLES)
    names = [*wished.split(":"), next(filter(None, locales), "")]
    return next(filter(None, map(code_for, names)), "en")


OF_THE_LOCALE = of_locale(os.environ)  # as the process began
