"""Writes out, for mypyc, what a Record leaves unsaid: its `__init__`, equality and stored form.

mypyc would leave a dataclass's `__init__` interpreted, and forgets annotations, which saves need.
The result is compiled and thrown away; core/base/records.py is the other half.
"""

import ast
import re
from typing import NamedTuple

_PRELUDE = "import mypy_extensions as _mypy\nfrom tigertally.core.base import records as _records"
_STORED_OPTIONS = "array_like", "omit_defaults"


class Field(NamedTuple):
    name: str
    annotation: str
    default: str | None

    @property
    def fresh(self) -> bool:
        """Each instance gets an empty list or dict of its own."""
        return self.default in ("[]", "{}")


class Layout(NamedTuple):
    fields: list[Field]
    options: dict[str, bool]


def make_native(modules: list[ast.Module]) -> None:
    """Changes them in place. A record's base may be in another of them."""
    classes = {
        node.name: node for each in modules for node in each.body if isinstance(node, ast.ClassDef)
    }
    layouts = {name: found for name in classes if (found := _layout(classes[name], classes))}
    for module in modules:
        body: list[ast.stmt] = []
        for node in module.body:
            body.append(node)
            if isinstance(node, ast.ClassDef) and _layout(node, classes):
                assert classes[node.name] is node, f"two classes are called {node.name}"
                body += _described(node.name, layouts[node.name])
                _import_what_it_inherits(module, node, layouts)
        if len(body) > len(module.body):
            module.body = [body[0], *ast.parse(_PRELUDE).body, *body[1:]]
    # Only now, since this takes away the bases and defaults that `_layout` reads.
    for name, layout in layouts.items():
        _rewrite(classes[name], layout)


def _layout(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> Layout | None:
    base = ast.unparse(node.bases[0]) if node.bases else ""
    inherited = _layout(classes[base], classes) if base in classes else None
    if inherited is None and base != "Record":
        return None
    fields, options = inherited or Layout([], {})
    own = [
        Field(ast.unparse(each.target), _text(each.annotation), _text(each.value) or None)
        for each in node.body
        if isinstance(each, ast.AnnAssign)
    ]
    given = {str(each.arg): ast.literal_eval(each.value) for each in node.keywords}
    return Layout(fields + own, options | given)


def _import_what_it_inherits(
    module: ast.Module, node: ast.ClassDef, layouts: dict[str, Layout]
) -> None:
    """Its `__init__` names the types of its base's fields too."""
    base = ast.unparse(node.bases[0])
    for each in module.body:
        if isinstance(each, ast.ImportFrom) and base in [alias.name for alias in each.names]:
            fields = layouts[base].fields if base in layouts else []
            names = re.findall(r"\b(?!None)[A-Z]\w+", " ".join(f.annotation for f in fields))
            each.names += [ast.alias(name) for name in dict.fromkeys(names)]


def _text(node: ast.expr | None) -> str:
    return ast.unparse(node) if node else ""


def _described(name: str, layout: Layout) -> list[ast.stmt]:
    fields = ", ".join(
        f"({each.name!r}, {each.annotation!r}, {each.default or ''})" for each in layout.fields
    )
    options = "".join(f", {key}={layout.options.get(key, False)}" for key in _STORED_OPTIONS)
    return ast.parse(f"_records.describe({name}, [{fields}]{options})").body


def _rewrite(node: ast.ClassDef, layout: Layout) -> None:
    fields, name = layout.fields, node.name
    parameters = ", ".join(
        f"{each.name}: ({each.annotation}) | None = None"
        if each.fresh
        else f"{each.name}: {each.annotation}{f' = {each.default}' if each.default else ''}"
        for each in fields
    )
    assignments = "; ".join(
        f"self.{each.name} = {each.default} if {each.name} is None else {each.name}"
        if each.fresh
        else f"self.{each.name} = {each.name}"
        for each in fields
    )
    values = "".join(f"self.{each.name}, " for each in fields)
    same = " and ".join(f"self.{each.name} == other.{each.name}" for each in fields)
    methods = f"""
def __init__(self, {parameters}) -> None: {assignments}
def __eq__(self, other: object) -> bool:
    return self is other or (isinstance(other, {name}) and type(self) is type(other) and {same})
def __repr__(self) -> str: return repr(_records.as_struct(self))
def __reduce__(self) -> tuple[object, ...]: return _records.taken_apart(self)
"""
    if layout.options.get("frozen"):
        methods += f"def __hash__(self) -> int: return hash(({values}))"
    for each in node.body:
        if isinstance(each, ast.AnnAssign):
            each.value = None
    node.body += ast.parse(methods).body
    node.bases = [each for each in node.bases if ast.unparse(each) != "Record"]
    node.keywords = []
    if layout.options.get("gc") is False:
        node.decorator_list.append(ast.parse("_mypy.mypyc_attr(acyclic=True)", mode="eval").body)
