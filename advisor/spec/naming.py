"""Turning a project's name into a package name that is valid and shadows nothing."""

import keyword
import re
import unicodedata
from pathlib import Path

from advisor_runtime.utils.errors import InputError

DEFAULT = "ml_project"
# Written by tools/reserve_names.py. Asking this Python would give each machine its own answer.
RESERVED = Path(__file__).with_name("reserved_names.txt")


def package_name(name: str) -> str:
    """Keep as much of the name as Python allows.

    >>> package_name("2024 café-churn"), package_name("email"), package_name("解約")
    ('project_2024_cafe_churn', 'email_project', 'ml_project')
    """
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    word = re.sub(r"[^a-z0-9]+", "_", letters)[:40].strip("_") or DEFAULT
    if word[0].isdigit():
        return f"project_{word}"
    taken = keyword.iskeyword(word) or word in RESERVED.read_text(encoding="utf-8").split()
    return f"{word}_project" if taken else word


def existing_package(package: str) -> str:
    """Accept a project's package as it is, reserved or not, provided that Python can import it."""
    if not package.isidentifier() or keyword.iskeyword(package):
        raise InputError(
            f'spec.yaml: `package` is "{package}", which Python cannot import. '
            "Set it to the name of the folder that holds the project's code."
        )
    return package
