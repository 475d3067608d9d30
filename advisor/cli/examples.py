"""The worked examples behind --example: answers files, some with made-up data of their own."""

from pathlib import Path

from advisor.knowledge.locations import EXAMPLES
from advisor_runtime.utils.errors import InputError, did_you_mean


def names() -> list[str]:
    """The examples that there are."""
    return sorted(path.stem for path in EXAMPLES.glob("*.yaml"))


def answers_file(name: str) -> Path:
    """Find an example's answers."""
    if name.casefold() not in names():
        raise InputError(
            f'There is no example "{name}".{did_you_mean(name, names())}\n'
            f"Choices: {', '.join(names())}"
        )
    return EXAMPLES / f"{name.casefold()}.yaml"


def own_data(path: object) -> Path | None:
    """The path, if it is an example's data. That is copied, so the project stands alone."""
    return Path(path) if isinstance(path, str) and Path(path).parent == EXAMPLES.resolve() else None


def copies(data: Path) -> dict[str, bytes]:
    """An example's file, or those of its folder, by their paths in a project."""
    files = sorted(data.iterdir()) if data.is_dir() else [data]
    return {f"data/{file.relative_to(data.parent).as_posix()}": file.read_bytes() for file in files}
