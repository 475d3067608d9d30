"""Turning a project's name into a package name that is valid and shadows nothing."""

import keyword
import re
import sys
import unicodedata

DEFAULT = "ml_project"
# The project's own folders, and what it or its libraries may import.
TAKEN = """
advisor advisor_starter checklists conftest data docs models reports setup spec test tests
annotated_types cloudpickle contourpy cycler dask dateutil fastapi fastexcel fonttools gymnasium
hatchling iniconfig jinja2 joblib kiwisolver lightgbm matplotlib narwhals numpy packaging pandas
pil pip pluggy polars py pyarrow pydantic pydantic_core pygments pyparsing pytest pyyaml rich ruff
scikit_learn scipy setuptools six sklearn statsmodels threadpoolctl torch transformers typer
typing_extensions typing_inspection wheel yaml
"""


def package_name(name: str) -> str:
    """Keep as much of the name as Python allows.

    >>> package_name("2024 café-churn"), package_name("email"), package_name("解約")
    ('project_2024_cafe_churn', 'email_project', 'ml_project')
    """
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    word = re.sub(r"[^a-z0-9]+", "_", letters)[:40].strip("_") or DEFAULT
    if word[0].isdigit():
        return f"project_{word}"
    taken = keyword.iskeyword(word) or word in sys.stdlib_module_names or word in TAKEN.split()
    return f"{word}_project" if taken else word
