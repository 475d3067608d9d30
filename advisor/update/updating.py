"""`advisor update`: render a project again, and merge that with what its owner has made of it."""

from dataclasses import dataclass
from pathlib import Path

from advisor.diagnosis.advice import Advice
from advisor.generate.hosting import Host
from advisor.generate.private_data import data_answers
from advisor.generate.rendering import SPEC, TESTS, Files, render, vendored
from advisor.knowledge.values import as_names

from .changes import Change, apply, as_text, last_rendered, plan_update, plan_wheels
from .spec_merging import setup_of
from .upgrade import ARCHIVE, Upgrade


@dataclass(frozen=True)
class Update:
    """All that is to happen to a project. Making one writes nothing."""

    folder: Path
    advice: Advice
    files: Files
    changes: list[Change]  # with an upgrade, those that follow it
    upgrade: Upgrade | None
    code_changes: list[Change]  # the upgrade's
    edits: str  # the owner's, to code that the upgrade archives
    host: Host | None

    @classmethod
    def of(cls, folder: Path, advice: Advice) -> "Update":
        """Plan to bring a project to the rendering of some advice."""
        package, (old, placed) = advice.spec.package, last_rendered(folder)
        upgrade = Upgrade.due(folder, package, old)
        old = upgrade.base() if upgrade else old
        theirs = setup_of(as_text((folder / SPEC).read_bytes())).get("models")
        own_choice = theirs if theirs != setup_of(old.get(SPEC, "{}")).get("models") else None
        archived = bool(upgrade) or (folder / ARCHIVE / package).is_dir()
        host = None if TESTS in old else Host.around(folder)  # one that stood alone stays so
        files = render(advice, as_names(own_choice), archived, host)
        changes = plan_update(folder, files, old, placed, f"{package}/" if upgrade else None)
        changes = plan_wheels(folder, vendored(advice, host), changes, host)
        code, edits = (upgrade.code_changes(files), upgrade.edits(files)) if upgrade else ([], "")
        return cls(folder, advice, files, changes, upgrade, code, edits, host)

    def carry_out(self) -> None:
        """Make the changes, in an order after any step of which the project still runs."""
        if self.upgrade:
            data = data_answers(self.advice)
            self.upgrade.fill_archive(self.files, data)
            apply(self.folder, self.code_changes)
            self.upgrade.clear_moved(data)
        apply(self.folder, self.changes)
