"""Character files: the ready-made ones, a player's own, and any other by its path."""

from contextlib import suppress
from pathlib import Path

from ..base.errors import BadInput, unknown
from ..base.messages import Message, message
from ..characters.character import Character
from ..characters.schema import (
    FORMAT,
    CharacterFile,
    character_file_faults,
    character_of,
    character_text,
    file_stem,
)
from ..rules.ruleset import Rules
from .folders import saves_folder
from .rules.loading import DATA
from .toml import decoding, reader
from .toml.reader import Plain, Source
from .writing import write_text

_NAMING = ("nature", "trade", "knowledge", "squad_skills")  # keys that hold names from the rules
_TABLES = ("inventory", "skills", "known")  # and tables whose keys do
_LONGEST_PATH = 200


def characters_folder() -> Path:
    return saves_folder().parent / "characters"


def shipped_characters() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "characters").glob("*.toml"))}


def known_characters() -> dict[str, Path]:
    """A player's own file never hides a shipped one, on which a scenario may rely."""
    found = shipped_characters()
    with suppress(OSError):
        for path in sorted(characters_folder().glob("*.toml")):
            found.setdefault(path.stem, path)
    return found


def find_character(name: str) -> Path:
    known = known_characters()
    if found := decoding.spelt(name, known):
        return known[found]
    path = Path(name).expanduser() if name.startswith("~/") else Path(name)
    if path.suffix or len(path.parts) > 1 or (len(name) < _LONGEST_PATH and path.is_file()):
        return path
    for shipped in shipped_characters().values():
        plain = reader.parse(reader.read(shipped))
        if decoding.spelt(name, (plain["name"], str(plain.get("native", plain["name"])))):
            return shipped
    raise BadInput(unknown("character", name, known))


def is_character(plain: Plain) -> bool:
    keys = {reader.fold(key): value for key, value in plain.items()}
    return "attributes" in keys or reader.fold(str(keys.get("kind"))) == "character"


def read_character_file(rules: Rules, plain: Plain, source: Source) -> CharacterFile:
    """Also for a character written inside another file."""
    if not plain:
        raise source.refuse([((), message("file.empty"))])
    decoding.refuse_newer(plain, source, FORMAT)
    reading = decoding.read(plain, CharacterFile)
    _respell(rules, reading)
    file = decoding.convert(reading, CharacterFile, source)
    if faults := reading.with_breaches(character_file_faults(rules, file)):
        raise source.refuse(faults)
    return file


def _respell(rules: Rules, reading: decoding.Decoded) -> None:
    """A name from the rules may come in any letter case, or as the title on the screen."""
    lives, plain = rules.lives, reading.plain
    titles = {
        "nature": {name: nature.title for name, nature in lives.natures.items()},
        "trade": lives.skills,
        "skills": lives.skills,
        "knowledge": {name: lore.title for name, lore in lives.knowledge.items()},
        "squad_skills": {name: skill.title for name, skill in rules.skills.items()},
        "known": {name: trait.title for name, trait in lives.traits.items()},
        "inventory": {name: item.title for name, item in lives.items.items()},
    }

    def ours(key: str, name: str) -> str:
        names = {title: each for each, title in titles[key].items()} | {n: n for n in titles[key]}
        return names.get(decoding.spelt(name, names) or "", name)

    for key in _NAMING:
        if value := plain.get(key):
            plain[key] = (
                ours(key, value) if isinstance(value, str) else [ours(key, v) for v in value]
            )
    for key in _TABLES:
        table: Plain = {}
        for name, number in plain.get(key, {}).items():
            if ours(key, name) in table:
                reading.faults.append(((key, name), decoding.GIVEN_TWICE))
            table[ours(key, name)] = number
        plain[key] = table


def load_character_file(rules: Rules, name: str) -> CharacterFile:
    source = reader.read(find_character(name))
    plain = reader.parse(source)
    if plain and not is_character(plain):
        raise source.refuse([((), message("file.not_a_character"))])
    return read_character_file(rules, plain, source)


def load_character(rules: Rules, name: str) -> Character:
    """By a ready-made's name, the name of one of the player's own, or a path."""
    return character_of(rules, load_character_file(rules, name))


def check_character(rules: Rules, plain: Plain, source: Source) -> Message:
    """What the file is, in a line."""
    file = read_character_file(rules, plain, source)
    points = sum(character_of(rules, file).attributes)
    if file.seasoned:
        return message("file_summary.seasoned_character", name=file.name, points=points)
    if spare := rules.lives.creation.points - points:
        return message(
            "file_summary.unfinished_character", name=file.name, points=points, spare=spare
        )
    return message("file_summary.new_character", name=file.name, points=points)


def save_character(
    rules: Rules, character: Character, path: Path | None = None, overwrite: bool = False
) -> Path:
    """With no path, among the player's own, under a name that no other has."""
    written = character_text(rules, character)
    source = Source(str(path or character.name), written)
    read_character_file(rules, reader.parse(source), source)
    if path is None:
        stem = file_stem(character)
        known, name, number = known_characters(), stem, 1
        while decoding.spelt(name, known):
            number += 1
            name = f"{stem}-{number}"
        path = characters_folder() / f"{name}.toml"
        with suppress(OSError):  # writing will say what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, written, overwrite)
    return path


def ready_made(rules: Rules) -> dict[str, Character]:
    """Every known character who is legal under these rules."""
    found = {}
    for name, path in known_characters().items():
        with suppress(BadInput):
            found[name] = load_character(rules, str(path))
    return found
