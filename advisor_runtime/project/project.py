"""A project on disk: its spec, data, model and reports, joined to an approach."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from advisor_runtime.data import dataset
from advisor_runtime.data.dataset import Data, Inputs
from advisor_runtime.io.parquet import part_files
from advisor_runtime.io.tables import Table, open_table
from advisor_runtime.reporting.result import Result
from advisor_runtime.settings import Settings, load_settings
from advisor_runtime.utils.errors import InputError, notice
from advisor_runtime.utils.files import digest
from advisor_runtime.utils.gitignore import keep_out_of_git

from . import store


@dataclass
class Project:
    """The approach module exports `Settings` and `train(data, settings) -> Result`.

    It may add `sample(settings)` if it reads a table, `predict(model, table)`, and
    `add_commands(commands)` for subcommands of its own. Each of `parts` adds commands too.
    """

    package: Path
    approach: Any
    inputs: Inputs
    root: Path
    parts: Sequence[Any] = ()

    @classmethod
    def locate(cls, main_file: str, approach: Any, inputs: Inputs, *parts: Any) -> "Project":
        """Find spec.yaml beside the package or, if that is installed elsewhere, in this folder."""
        package = Path(main_file).resolve().parent
        beside = (package.parent / "spec.yaml").exists()
        return cls(package, approach, inputs, package.parent if beside else Path.cwd(), parts)

    @cached_property
    def settings(self) -> Settings:
        """The `setup` of the spec."""
        settings: Settings = load_settings(self.root / "spec.yaml", self.approach.Settings)
        return settings

    @property
    def model_path(self) -> Path:
        """Where the model is saved."""
        return self.root / "models" / "model.pkl"

    @property
    def reports(self) -> Path:
        """The folder that `train` writes its evidence to."""
        return self.root / "reports"

    @property
    def data_path(self) -> Path | None:
        """The data file that the spec names."""
        return self.root / Path(self.settings.data).expanduser() if self.settings.data else None

    @property
    def reads_table(self) -> bool:
        """False for an approach that makes its own experience."""
        return hasattr(self.approach, "sample")

    def open(self, path: Path, **reading: str | None) -> Table:
        """Open a file or folder of this project's kind of data, by the spec or as stated."""
        stated = {key: value for key, value in reading.items() if value}
        opener = getattr(self.inputs, "open_data", open_table)
        return opener(path, self.settings.model_copy(update=stated))

    def load(self, path: Path | None) -> tuple[Data, Settings]:
        """Read a data file, or make the sample if there is none."""
        if not self.reads_table:
            return Data(pl.DataFrame(), {}, [], self.inputs.encoder, root=self.root), self.settings
        table = self.open(path) if path else self.sample()
        data, settings = dataset.load(table, self.settings, self.inputs)
        data = replace(data, root=self.root, smoke_test=path is None)
        if hasattr(self.inputs, "arrange"):
            data, settings = self.inputs.arrange(data, settings, table.path if path else None)
        return data, settings

    def sample(self) -> Table:
        """Made-up rows with this project's columns."""
        if hasattr(self.inputs, "sample"):
            table: Table = self.inputs.sample(self.approach.sample, self.settings)
            return table
        return Table.of(Path("sample"), self.approach.sample(self.settings))

    def train(self, data: Data, settings: Settings) -> Result:
        """Run the approach, and say so if it was given only a sample of the rows."""
        result: Result = self.approach.train(data, settings)
        if not (drawn := data.drawn):
            return result
        counts = {"rows_read": drawn.of, "rows_sampled": drawn.rows}
        facts = {"rows_used": drawn.rows} | result.facts | counts
        return replace(result, verdict=[*result.verdict, str(drawn)], facts=facts)

    @property
    def identity(self) -> dict[str, str]:
        """What a saved model must share with the project to be of use, and to be current."""
        wiring = (self.package / "__main__.py").read_text(encoding="utf-8")
        spec = self.settings.model_dump_json(exclude={"sign_offs", "data"})
        kind = "; ".join(re.findall(r"(?m)^from \.(?!core|production).*", wiring))
        return {"kind": kind, "spec": hashlib.sha256(spec.encode()).hexdigest()}

    def saved(self) -> store.Saved:
        """Load the model, unless the project has since become another kind."""
        saved = store.load(self.model_path)
        header, now = store.header(self.model_path), self.identity
        if header.get("kind", now["kind"]) != now["kind"]:
            raise InputError("The saved model is from before the approach changed. Run `train`.")
        if header.get("spec", now["spec"]) != now["spec"]:
            notice("spec.yaml has changed since training, and this model follows the old one.")
        return saved

    def fingerprints(self, data: Path | None) -> dict[str, Any]:
        """What results depend on, so that stale ones can be told from current ones."""
        code = hashlib.sha256()
        rules = [path for path in self.root.glob("*.yaml") if path.name != "spec.yaml"]
        for pattern in self.settings.other_files:
            path = self.root / Path(pattern).expanduser()
            rules += [path] if path.is_file() else path.parent.glob(path.name)
        for path in [*sorted(self.package.rglob("*.py"), key=Path.as_posix), *sorted(rules)]:
            code.update(path.read_bytes().replace(b"\r\n", b"\n"))
        return {
            "data": self._digest(data) if data and data.exists() else None,
            "spec": self.identity["spec"],
            "code": code.hexdigest(),
        }

    def ignore(self, paths: list[Path]) -> None:
        """Keep some data, and whatever the spec names, out of git."""
        named = [self.settings.data, self.settings.inputs.edges, *self.settings.other_data]
        named_paths = (self.root / Path(name).expanduser() for name in named if name)
        keep_out_of_git(self.root, [*paths, *named_paths])

    def _digest(self, data: Path) -> str | None:
        if hasattr(self.inputs, "files"):
            files = self.inputs.files(data, self.settings)
        elif data.is_dir():
            files = part_files(data)
        else:
            return digest(data)
        self.ignore(files)
        listing = [(path.parent.name, path.name, digest(path)) for path in files if path.is_file()]
        return hashlib.sha256(repr(listing).encode()).hexdigest()
