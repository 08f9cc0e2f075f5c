"""The language that a person reads. A process has only one, since each seat has its own process."""

from gettext import NullTranslations

ENGLISH = NullTranslations()
_current = ENGLISH


def current() -> NullTranslations:
    return _current


def use(translations: NullTranslations) -> None:
    global _current
    _current = translations
