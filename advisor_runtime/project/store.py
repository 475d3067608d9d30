"""Saving and loading the model: a line of JSON that describes it, then its pickle."""

import json
import pickle
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from advisor_runtime.data.dataset import Layout
from advisor_runtime.settings import Column, Settings
from advisor_runtime.utils.errors import InputError, listed
from advisor_runtime.utils.files import replacing

# Libraries whose objects may be inside a pickle: import name, and name to install.
LIBRARIES = {
    "sklearn": "scikit-learn",
    **{
        name: name
        for name in ("lightgbm", "implicit", "torch", "transformers", "stable_baselines3")
    },
}


@dataclass(frozen=True)
class Saved:
    """A model, with all that is needed to read new rows for it."""

    model: object
    settings: Settings
    needs: dict[str, Column]
    levels: dict[str, list[int]]  # checksums of the categories seen in training
    sample: bool
    layout: Layout | None = None
    ranges: dict[str, tuple[float, float]] | None = None  # where nearly all of each number lay
    filled: Sequence[str] = ()  # the inputs that were seldom blank
    reference: dict[str, Any] | None = None  # a summary of the training data, for `monitor`


def save(path: Path, saved: Saved, about: dict[str, Any]) -> None:
    """Replace the model file in one step."""
    used = [name for module, name in LIBRARIES.items() if module in sys.modules]
    header = about | {"libraries": {name: metadata.version(name) for name in used}}
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(json.dumps(header).encode() + b"\n")
        pickle.dump(saved, file)


def header(path: Path) -> dict[str, Any]:
    """What a model file says about itself."""
    with path.open("rb") as file:
        return dict(json.loads(file.readline()))


def load(path: Path) -> Saved:
    """Load a model. A pickle can run code, so load only files that you trained or trust."""
    if not path.exists():
        raise InputError(f"There is no model at {path} yet. Run `train` first.")
    try:
        with path.open("rb") as file:
            changed = [
                f"{name} {version} (now {metadata.version(name)})"
                for name, version in json.loads(file.readline())["libraries"].items()
                if version.split(".")[:2] != metadata.version(name).split(".")[:2]
            ]
            if changed:
                raise InputError(
                    f"{path} was saved under {listed(changed)}, and may now predict wrongly. "
                    "Run `train` to retrain it, or install the version it was saved under."
                )
            saved: Saved = pickle.load(file)
    except (
        ValueError,
        KeyError,
        EOFError,
        pickle.PickleError,
        AttributeError,
        ImportError,
    ) as error:
        raise InputError(
            f"{path} is damaged or was saved by different code ({error}). Run `train` to retrain."
        ) from None
    return saved
