"""The exact versions of all the libraries that a saved model needs, as they are installed here."""

import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.imports import imported_libraries

OWN = "paradigm-advisor"  # it is on no index, and the model carries the part of it that is needed
SERVER = {"fastapi": "0.170.9", "uvicorn": "0.58"}  # for a project that has not installed them
LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}


@dataclass
class Pins:
    """Versions by name, and the libraries that are needed but not installed here."""

    versions: dict[str, str] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    _seen: set[tuple[str, str]] = field(default_factory=set)

    def add(self, need: Requirement) -> None:
        """Pin a library, and all that it needs on Linux."""
        name: str = canonicalize_name(need.name)
        extras = {extra for extra in ("", *need.extras) if (name, extra) not in self._seen}
        if name == OWN or not extras:
            return
        self._seen |= {(name, extra) for extra in extras}
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            self.absent.append(name)
            self.versions |= {name: SERVER[name]} if name in SERVER else {}
            return
        # By its name alone, the container would get whatever an index holds under that name.
        if installed.read_text("direct_url.json") and "conda" not in _installer(installed):
            raise _not_on_an_index(name)
        self.versions[name] = Version(installed.version).public  # no index has torch's +cpu
        for further in map(Requirement, installed.requires or []):
            if any(_applies(further, extra) for extra in extras):
                self.add(further)

    def text(self) -> str:
        """The content of a requirements file."""
        return "".join(f"{name}=={version}\n" for name, version in sorted(self.versions.items()))


def pins_for(code: Mapping[str, bytes], root: Path, server: bool) -> Pins:
    """Pin what some of the owner's files import, and whatever else the project declares."""
    pins, providers = Pins(), metadata.packages_distributions()
    own = {name.partition("/")[0].removesuffix(".py") for name in code}
    for module in sorted(_imports(code) - own - sys.stdlib_module_names):
        for name in providers.get(module, []):
            pins.add(Requirement(name))
        if module not in providers and find_spec(module):
            raise _not_on_an_index(module)
    for need in [*_declared(root), *map(Requirement, SERVER if server else ())]:
        pins.add(need)
    return pins


def code_in_use(files: Mapping[str, bytes], package: str) -> dict[str, bytes]:
    """The Python files of the package, and of the modules beside it that it leads to."""
    code, tops = dict[str, bytes](), {package}
    while new := {
        name: content
        for name, content in files.items()
        if name.endswith(".py") and name.partition("/")[0].removesuffix(".py") in tops
        if name not in code
    }:
        code |= new
        tops |= _imports(new)
    return code


def _imports(code: Mapping[str, bytes]) -> set[str]:
    texts = (content.decode(errors="replace").replace("\r\n", "\n") for content in code.values())
    return imported_libraries(texts)


def _declared(root: Path) -> Iterator[Requirement]:
    """A library may be needed and never imported by name, as pyarrow is by `to_pandas`."""
    lines = []
    with suppress(OSError, ValueError, KeyError):
        lines = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"][
            "dependencies"
        ]
    for line in lines:
        with suppress(ValueError):  # a path in the build tool's own notation
            if _applies(need := Requirement(line), ""):
                yield need


def _applies(need: Requirement, extra: str) -> bool:
    return not need.marker or need.marker.evaluate(LINUX | {"extra": extra})


def _installer(installed: metadata.Distribution) -> str:
    return installed.read_text("INSTALLER") or ""


def _not_on_an_index(name: str) -> InputError:
    return InputError(
        f"The project needs {name}, which was installed from a folder, file or URL, so a container "
        "cannot install it. Install it from an index, or copy the code that is used into the "
        "package and run `train`."
    )
