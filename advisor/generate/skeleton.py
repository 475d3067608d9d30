"""The owner's Python: real files from templates/skeletons/, laid over each other."""

import ast
import re
from collections.abc import Collection, Iterable

from advisor.knowledge.locations import SKELETONS

# In the templates, a file imports another folder's by its real path, so that it can be checked.
ACROSS_FOLDERS = re.compile(r"^from \.{2,}(?:\w+\.)*(\w+) import", re.M)
OWN_IMPORTS = re.compile(r"(?:^from \.\w+ import [^(\n]+\n)+", re.M)


def skeleton(layers: Iterable[str], left_out: Collection[str]) -> dict[str, str]:
    """The files of some layers by name, less the candidates that are `left_out` of models.py."""
    files = {}
    for layer in map(SKELETONS.joinpath, layers):
        for path in sorted(layer.glob("*.py")) if layer.is_dir() else [layer]:
            text = ACROSS_FOLDERS.sub(r"from .\1 import", path.read_text(encoding="utf-8"))
            files[path.name] = OWN_IMPORTS.sub(
                lambda m: "".join(sorted(m[0].splitlines(True))), text
            )
    if left_out and "models.py" in files:
        files["models.py"] = without_candidates(files["models.py"], left_out)
    return files


def without_candidates(source: str, names: Collection[str]) -> str:
    """Remove entries from the list of candidates, with their comments and their imports."""
    lines = source.splitlines(True)
    returned = (n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Return))
    entries = [entry for value in returned if isinstance(value, ast.List) for entry in value.elts]
    for entry in sorted(entries, key=lambda entry: -entry.lineno):
        match entry:
            case ast.Call(args=[ast.Constant(value=name), *_]) if name in names:
                start = entry.lineno - 1
                while lines[start - 1].lstrip().startswith("#"):
                    start -= 1
                del lines[start : entry.end_lineno]
    return _without_unused_imports("".join(lines))


def _without_unused_imports(source: str) -> str:
    tree, lines = ast.parse(source), source.splitlines(True)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in reversed(tree.body):
        if isinstance(node, ast.ImportFrom):
            kept = [alias for alias in node.names if (alias.asname or alias.name) in used]
            if kept != node.names:
                node.names = kept
                lines[node.lineno - 1 : node.end_lineno] = (
                    [f"{ast.unparse(node)}\n"] if kept else []
                )
    return re.sub(r"\n\n\n(from|import) ", r"\n\n\1 ", "".join(lines))
