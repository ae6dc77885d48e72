"""Find a file by path, or by bare name among those that ship with Townsfolk."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent


def locate(name: str, folder: str, beside: Path) -> Path | None:
    for base in (beside, DATA / folder):
        for spelled in (name, f"{name}.yaml", f"{name}.yml"):
            try:
                if (base / spelled).is_file():
                    return base / spelled
            except OSError:  # such as a name too long for the file system
                return None
    return None


def bundled_names(folder: str, suffix: str = ".yaml") -> list[str]:
    return sorted(path.stem for path in (DATA / folder).glob(f"*{suffix}"))
