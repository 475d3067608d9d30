"""Add to the names that a project's package may not have. Run it with the `dev` extra installed.

No name is dropped, since another platform, or an older release of a library, may still need it.
"""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata, resources
from pathlib import Path

from packaging.requirements import Requirement

from advisor.diagnosis.advice import advise
from advisor.generate.rendering import IGNORE, Files, render
from advisor.knowledge.tables import built_in
from advisor.spec.answers import gather
from advisor.spec.naming import RESERVED

INSTALLED_BESIDE = ["paradigm-advisor", "pip"]
# No metadata here tells of these: what tools look for by name, and what PyTorch's GPU build adds.
UNDECLARED = ["conftest", "docs", "setup", "test", "cuda", "nvidia", "triton"]
ADDED_LATER = ["archive", "vendor"]  # a project's folders that hold no rendered file


def spelled(name: str) -> str:
    """As a package would have it. Installers and some file systems ignore the differences."""
    return re.sub(r"[-_.]+", "_", name).lower()


def projects() -> Iterator[Files]:
    """The files of each starter's example."""
    for starter in built_in().starters:
        stated = gather([], [f"{key}={value}" for key, value in starter.example.items()])
        yield render(advise(stated, None, Path(), package="_"))


def folders(files: Files) -> set[str]:
    """Those that a project starts with, and those that it fills later and keeps out of git."""
    ignored = re.findall(r"(?m)^/(\w+)/$", files[IGNORE])
    return {*ignored, *(name.split("/")[0] for name in files if "/" in name)}


def tools(files: Files) -> list[str]:
    """What builds and tests a project."""
    toml = tomllib.loads(files["pyproject.toml"])
    return toml["build-system"]["requires"] + toml["project"]["optional-dependencies"]["test"]


def requirements(name: str) -> list[Requirement]:
    """All that a distribution may require; nothing, if it is not installed here."""
    found = next(iter(metadata.distributions(name=name)), None)
    return [Requirement(line) for line in found.requires or []] if found else []


def is_needed(requirement: Requirement, extras: set[str]) -> bool:
    """Whether some platform needs it, given the extras that were asked for."""
    only_for = re.findall(r'extra == "(.*?)"', str(requirement.marker))
    return not only_for or not extras.isdisjoint(only_for)


def closure(roots: Iterable[Requirement]) -> set[str]:
    """The distributions that installing these may bring."""
    waiting, seen = list(roots), set[Requirement]()
    while waiting:
        if (one := waiting.pop()) not in seen:
            seen.add(one)
            waiting += [r for r in requirements(one.name) if is_needed(r, one.extras)]
    return {spelled(one.name) for one in seen}


def standard_library() -> set[str]:
    """The modules of every Python, which typeshed lists, and not only of this one."""
    versions = (resources.files("mypy") / "typeshed/stdlib/VERSIONS").read_text(encoding="utf-8")
    return {*re.findall(r"(?m)^(\w+):", versions), *sys.stdlib_module_names}


def names(more: Iterable[str] = ()) -> set[str]:
    """Every name to reserve, by what is installed here."""
    rendered, libraries = list(projects()), built_in().libraries
    lines = [*libraries.values(), *tools(rendered[0]), *INSTALLED_BESIDE, *more]
    installed = closure(map(Requirement, lines))
    modules = [
        module
        for module, owners in metadata.packages_distributions().items()
        if not installed.isdisjoint(map(spelled, owners))
    ]
    # A library imports an optional requirement if it finds one, and would find the project.
    optional = [r.name for line in libraries.values() for r in requirements(Requirement(line).name)]
    found = {*libraries, *installed, *modules, *optional, *standard_library(), *UNDECLARED}
    found = found.union(ADDED_LATER, *map(folders, rendered))
    return {name for name in map(spelled, found) if re.fullmatch(r"[a-z]\w*", name)}


if __name__ == "__main__":
    reserved = names(sys.argv[1:]) | set(RESERVED.read_text(encoding="utf-8").split())
    RESERVED.write_text("".join(f"{name}\n" for name in sorted(reserved)), encoding="utf-8")
