"""Copies the Python that the page needs out of this environment, and writes down the libraries' licences."""

import ast
import shutil
import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PAGE = Path(__file__).resolve().parents[1]
ROOT = PAGE.parent
# Compiled parts cannot run in Pyodide. A library has plain Python to fall back on, or a stand-in in `python/`.
_UNWANTED = shutil.ignore_patterns(
    *("__pycache__", "*.pyc", "*.so", "*.pyd", "*.dylib", "*.pyi", "*.pxd", "*.pyx", "*.c", "*.h", "*.hpp", "py.typed")
)
_STOOD_IN_FOR = {"rpds-py"}
_PYODIDE = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix", "python_version": "3.14"}


def gather(into: Path) -> None:
    """Fills `packages/`, and lists in `imports.txt` every module that our code can ask for."""
    shutil.rmtree(into, ignore_errors=True)
    packages = into / "packages"
    _copy_ours(packages)
    shutil.copytree(PAGE / "python", packages, ignore=_UNWANTED, dirs_exist_ok=True)
    imports = sorted({name for source in packages.rglob("*.py") for name in _imports(source, packages)})
    ours = {path.stem for path in packages.iterdir()}
    foreign = {name.partition(".")[0] for name in imports} - ours - sys.stdlib_module_names
    owners = packages_distributions()
    if missing := foreign - owners.keys():
        sys.exit(f"the service imports {', '.join(sorted(missing))}, which this environment lacks")
    libraries = _with_requirements(owner for name in sorted(foreign) for owner in owners[name])
    for library in libraries:
        _copy_library(library, packages)
    (into / "imports.txt").write_text("\n".join(imports), encoding="utf-8")
    (into / "licences.txt").write_text("\n\n".join(map(_licence, libraries)), encoding="utf-8")


def _copy_ours(packages: Path) -> None:
    """Everything but the terminal and the server."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(ROOT / folder, packages.joinpath(*package.split(".")), ignore=_UNWANTED)
    core = packages / "duelscript"
    shutil.rmtree(core / "cli")
    shutil.rmtree(core / "web" / "static")
    for path in (core / "__main__.py", *(core / "web").glob("[!_]*.py")):
        path.unlink()


def _imports(source: Path, packages: Path) -> Iterator[str]:
    """The module itself, and what it imports, inside functions too."""
    yield ".".join(source.relative_to(packages).with_suffix("").parts).removesuffix(".__init__")
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _with_requirements(names: Iterable[str]) -> list[Distribution]:
    found: dict[str, Distribution] = {}
    waiting = list(names)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found and name not in _STOOD_IN_FOR:
            found[name] = distribution(name)
            needs = map(Requirement, found[name].requires or ())
            waiting += [need.name for need in needs if need.marker is None or need.marker.evaluate(_PYODIDE)]
    return [found[name] for name in sorted(found)]


def _copy_library(library: Distribution, packages: Path) -> None:
    for file in library.files or ():
        is_aside = file.parts[0] == ".." or file.parts[0].endswith(".dist-info") or "tests" in file.parts
        if not is_aside and not _UNWANTED("", list(file.parts)):
            (packages / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), packages / file)


def _licence(library: Distribution) -> str:
    files = [file for file in library.files or () if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    texts = [file.read_text(encoding="utf-8") for file in files] or library.metadata.get_all("License")
    if not texts:
        sys.exit(f"{library.name} names no licence, so it cannot go into the page")
    return "\n\n".join([f"==== {library.name} {library.version} ====", *texts])
