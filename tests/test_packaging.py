"""The package as it is installed outside the checkout. Its dependencies are borrowed from here."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.commands import on
from tests.standin import StandIn

ROOT = Path(__file__).parent.parent
SHIPPED = ("sim", "agents", "experiments", "surveys", "worlds")
REPLAY = "replays/party.run"  # and not the larger one beside it


def call(*command, **how):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(*folders):
    found = (it for folder in folders for it in folder.rglob("*") if it.is_file())
    return {it for it in found if "__pycache__" not in it.parts}


class Installed:
    def __init__(self, folder, source):
        self.folder, self.work, self.home = folder, folder / "wörk here", folder / "home"
        self.work.mkdir()
        self.home.mkdir()
        venv.create(folder / "env")
        paths = sysconfig.get_paths("venv", {"base": folder / "env"})
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        self._scripts = paths["scripts"]
        alone = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
        call(shutil.which("python", path=self._scripts), "-m", "pip", "install", *alone, source)

    def townsfolk(self, *arguments, **more):
        env = {key: it for key, it in os.environ.items() if not key.startswith(("XDG_", "PYTHON"))}
        env |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(self.home)) | more
        command = shutil.which("townsfolk", path=self._scripts)
        return call(command, *arguments, cwd=self.work, env=env)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory, wheel):
    return Installed(tmp_path_factory.mktemp("wheel"), wheel)


@pytest.fixture
def from_git(tmp_path):
    (repository := tmp_path / "repository").mkdir()
    for name in SHIPPED:
        shutil.copytree(ROOT / name, repository / name)
    (repository / REPLAY).parent.mkdir()
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", REPLAY):
        shutil.copy(ROOT / name, repository / name)
    git = ("git", "-C", repository, "-c", "user.name=a", "-c", "user.email=a@example.com")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "all"]):
        call(*git, *step)
    return Installed(tmp_path, f"git+{repository.as_uri()}")


def test_the_wheel_holds_every_file_and_the_licence(wheel):
    held = zipfile.ZipFile(wheel).namelist()
    wanted = {it.relative_to(ROOT).as_posix() for it in files_in(*(ROOT / it for it in SHIPPED))}
    assert {it.removeprefix("sim/data/") for it in held if it.startswith("sim/")} == wanted | {
        REPLAY
    }
    assert "sim/py.typed" in held and any(it.endswith("licenses/LICENSE") for it in held)


def test_party_replays_and_runs_and_writes_only_to_the_working_folder(from_wheel):
    before = files_in(from_wheel.folder)
    from_wheel.townsfolk("replay", "party", "--screenshot", "a.png")
    with StandIn() as server:
        from_wheel.townsfolk("run", "party", "--for", "1h", *on(server))
    from_wheel.townsfolk("report", "party.run", "--replay", "replay.html")
    from_wheel.townsfolk("new", "mine")
    # One's own run of that name now comes before the one that ships.
    assert json.loads(from_wheel.townsfolk("info", "party", "--json"))["model"] == "stand-in"
    written = files_in(from_wheel.folder) - before
    assert {it.parent for it in written if ".cache" not in it.parts} == {from_wheel.work}


def test_an_install_from_git_has_the_scenarios_and_the_replay(from_git):
    from_git.townsfolk("check", "party")
    assert json.loads(from_git.townsfolk("info", "party", "--json"))["simulated_hours"] == 24


def test_version_and_completion(from_wheel):
    assert from_wheel.townsfolk("--version") == f"townsfolk {version('townsfolk')}\n"
    typed = {"COMP_WORDS": "townsfolk inte", "COMP_CWORD": "1"}
    assert from_wheel.townsfolk(_TOWNSFOLK_COMPLETE="complete_bash", **typed) == "interview\n"
