"""Builds the package, installs it in a clean environment, and runs it away from the checkout. Needs a package index.

DUELSCRIPT_TEST_PYTHON names another Python to install it for.
"""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = ("dsl", "plugins", "grammar", "rulesets", "pyproject.toml", "README.md")
pytestmark = pytest.mark.xdist_group("install")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    def __init__(self, folder):
        self.folder = folder
        run(os.environ.get("DUELSCRIPT_TEST_PYTHON", sys.executable), "-m", "venv", folder / "venv")
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        shutil.copytree(
            ROOT / "examples", folder / "примеры боёв", ignore=shutil.ignore_patterns("*.egg-info", "build")
        )
        (folder / "not a folder").touch()

    def install(self, *arguments):
        run(self.scripts / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)

    def duelscript(self, *arguments):
        """Under the C locale, and with nowhere to keep a cache."""
        nowhere = str(self.folder / "not a folder")
        environment = {key: value for key, value in os.environ.items() if not key.startswith(("LC_", "PYTHON"))}
        environment |= {"LANG": "C", "LC_ALL": "C", "HOME": nowhere, "XDG_CACHE_HOME": nowhere}
        return run(self.scripts / "duelscript", *arguments, cwd=self.folder, env=environment)

    def plays_the_examples(self):
        assert "Побеждает" in self.duelscript("run", "примеры боёв/ru/duel.fight")
        printed = self.duelscript("test", "примеры боёв/en", "примеры боёв/skirmish", "--format", "json")
        return json.loads(printed)["passed"] > 3


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def built(source, tmp_path_factory):
    """The sdist, and the wheel that is made from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, source)
    return folder


@pytest.fixture(scope="module")
def environment(built, tmp_path_factory):
    made = Environment(tmp_path_factory.mktemp("чистая среда"))
    made.install(*built.glob("*.whl"))
    return made


def test_a_wheel_runs_from_a_read_only_install(environment):
    (package,) = (environment.folder / "venv").rglob("site-packages/duelscript")
    paths = [package, *package.rglob("*")]
    modes = {path: path.stat().st_mode for path in paths}
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
        assert environment.plays_the_examples()
        assert {package, *package.rglob("*")} == set(paths)
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_the_wheel_has_every_file_of_the_package(environment, source):
    (package,) = (environment.folder / "venv").rglob("site-packages/duelscript")
    homes = {"dsl/duelscript": package, "grammar": package / "grammar", "rulesets": package / "rulesets"}
    expected = [
        home / path.relative_to(source / folder)
        for folder, home in homes.items()
        for path in (source / folder).rglob("*.*")
    ]
    assert [path for path in expected if not path.exists()] == []


def test_the_example_plugin_installs_and_runs_its_demo(environment):
    environment.install(environment.folder / "примеры боёв" / "plugin")
    assert "omens (installed)" in environment.duelscript("plugins")
    assert "Sibyl wins." in environment.duelscript("run", "примеры боёв/plugin/demo.fight")


def test_an_sdist_installs(environment, built):
    environment.install("--force-reinstall", "--no-deps", *built.glob("*.tar.gz"))
    assert environment.plays_the_examples()


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_url_installs(environment, source):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (("init", "--quiet"), ("add", *SOURCES), (*identity, "commit", "--quiet", "--message", "All")):
        run("git", *command, cwd=source)
    environment.install("--force-reinstall", "--no-deps", f"git+{source.as_uri()}")
    assert environment.plays_the_examples()
