"""Reading the ticks that people make in checklists/*.md."""

import re
from pathlib import Path

from advisor_runtime.reporting.result import Check
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.markdown import AGAIN, ITEM, TICKS

REASON = re.compile(r"(?im)(?:^|\s)(?:n/a|not applicable|reason)\s*:[ \t]*(?P<why>\S.*)")


def sign_offs(folder: Path, expected: list[str]) -> list[Check]:
    """One check for each item that a person must decide. An open item is a skip."""
    found = {}
    for path in sorted(folder.glob("*.md")):
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        items = list(ITEM.finditer(text))
        for item, following in zip(items, [*items[1:], None], strict=False):
            body = text[item.end() : following.start() if following else None].split("\n#")[0]
            if item["mark"] != "auto":
                found[item["id"]] = _read(item["id"], item["mark"].strip(), body, path.name)
    gone = "This item is missing from the checklists. Restore it, or drop it from `sign_offs`."
    return [*found.values(), *(Check.pending(name, gone) for name in expected if name not in found)]


def _read(name: str, mark: str, body: str, file: str) -> Check:
    waived = re.fullmatch(r"(?i)(?:n/?a|-)\W*(?P<why>.*)", mark)
    reason = REASON.search(body)
    why = (waived and waived["why"]) or (reason and reason["why"].strip())
    if AGAIN in body:
        return Check.pending(name, f"It has changed since it was ticked. See the note in {file}.")
    if mark.lower() in TICKS:
        return Check(name, "pass", f"Ticked in {file}.")
    if why and (waived or not mark):
        return Check(name, "pass", f"Not applicable: {why}")
    if waived:
        return Check(name, "fail", f"Marked not applicable in {file}: add why, as [n/a: reason].")
    if mark:
        return Check(name, "fail", f"[{mark}] in {file} is no mark. Use [x] or [n/a: reason].")
    return Check.pending(name, f"Not ticked yet in {file}.")
