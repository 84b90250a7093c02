"""Python code that a user's config names, as FILE.py:NAME or package.module:NAME."""

import ast
import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import getattr_static, iscoroutine
from pathlib import Path
from types import ModuleType
from typing import Any

from myopia.errors import MyopiaError, suggest

REFERENCE = r"(.+\.py|[\w.]+):\w+"
_PACKAGE = str(Path(__file__).parents[1])


class UserCodeFailed(MyopiaError):
    """Its message is the user's traceback."""


@contextmanager
def showing_its_traceback(reference: str, *passing: type[Exception]) -> Iterator[None]:
    """Our own errors pass through, and so do those in `passing`."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (MyopiaError, *passing)):
            raise
        trace = traceback.TracebackException.from_exception(error)
        while trace.stack and trace.stack[0].filename.startswith(_PACKAGE):
            del trace.stack[0]
        raise UserCodeFailed(f"{reference} failed.\n{''.join(trace.format())}") from error


def check_was_awaited(*results: object) -> None:
    for result in results:
        if iscoroutine(result):
            raise TypeError(f"`await` is missing before {result.__name__}(...)")


def load(reference: str, rehearsal: bool = False) -> Any:
    """A rehearsal has its own copy of the user's modules, so nothing they remember reaches the real run."""
    place, _, name = reference.rpartition(":")
    files = source_files(reference)  # which says if it is missing
    with showing_its_traceback(reference), _imported_afresh(files) if rehearsal else nullcontext():
        if place.endswith(".py"):
            path = _existing(place).resolve()
            module = _run_file(path, path.read_bytes(), rehearsal)
        else:
            module = import_module(place)
    if not callable(found := getattr(module, name, None)):
        functions = [each for each, value in vars(module).items() if callable(value)]
        raise MyopiaError(f'{place} has no function "{name}". {suggest(name, functions)}')
    return found


def source_files(reference: str) -> list[Path]:
    """The code, the Python files beside it or in its package, and what it names."""
    place = reference.rpartition(":")[0]
    if place.endswith(".py"):
        path = _existing(place)
        return sorted({*path.parent.glob("*.py"), *files_named_by(path)})
    _put_on_the_path(Path.cwd())
    if (spec := find_spec(place.partition(".")[0])) is None:
        raise MyopiaError(f"{reference}: no such module is installed. For a file, write {place}.py.")
    folders = map(Path, spec.submodule_search_locations or [])
    return sorted(path for folder in folders for path in folder.rglob("*.py")) or [Path(spec.origin or "")]


def files_named_by(code: Path) -> list[Path]:
    """The files that it imports from its folder or has as strings, and those that these name."""
    found = [code]
    for path in found:
        with suppress(SyntaxError, ValueError):  # running it will show these
            nodes = ast.walk(ast.parse(path.read_bytes() if path.suffix == ".py" else ""))
            named = dict.fromkeys(each for node in nodes for each in _places(node, path, code.parent))
            found += [each for each in named if each not in found and os.path.isfile(each)]  # noqa: PTH113
    return found[1:]


def _places(node: ast.AST, path: Path, top: Path) -> Iterator[Path]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from (Path(os.path.normpath(folder / node.value)) for folder in (Path(), path.parent))
    if isinstance(node, ast.Import | ast.ImportFrom):
        level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
        for name in node.names:
            place = Path(os.path.normpath(path.joinpath(*[".."] * level))) if level else top
            for part in filter(None, f"{package}.{name.name}".split(".")):
                yield from (place / f"{part}.py", place / part / "__init__.py")
                place /= part


def _existing(place: str) -> Path:
    if not (path := Path(place).expanduser()).is_file():
        raise MyopiaError(f"{place}: no such file. A config's paths start in the working directory.")
    return path


@contextmanager
def _imported_afresh(files: list[Path]) -> Iterator[None]:
    """The modules that the block imports from these files are its alone."""
    places = {str(each) for path in files for each in (path.absolute(), path.resolve())}

    def take_out() -> dict[str, ModuleType]:
        # A lazy module would import something to answer a plain getattr.
        sources = {name: getattr_static(each, "__file__", "") for name, each in sys.modules.copy().items()}
        own = [name for name, file in sources.items() if file in places and not file.startswith(_PACKAGE)]
        return {name: sys.modules.pop(name) for name in own}

    shared = take_out()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(shared)


@cache
def _run_file(path: Path, source: bytes, rehearsal: bool) -> ModuleType:
    """Not by `import`, whose cache of compiled code misses an edit within the same second."""
    module = ModuleType(f"{path.stem}_{hashlib.sha256(source).hexdigest()[:8]}{'_rehearsal' * rehearsal}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    _put_on_the_path(path.parent)
    exec(compile(source, path, "exec"), vars(module))
    return module


def _put_on_the_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
