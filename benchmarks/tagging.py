"""Reproduce the figures in docs/tagging.md, each through a generated project.

The folder holds ud_ewt_pos/dev.csv and test.csv (UD English EWT, with the columns sentence_id,
token and upos), and wnut17_ner/train.conll, dev.conll and test.conll (WNUT 2017).
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

import polars as pl
from projects import Trained

RUNS = {
    "pos": ("ud_ewt_pos/dev.csv", "ud_ewt_pos/test.csv", {"output": "tags", "target": "upos"}),
    "names": ("wnut17_ner/train.conll", "wnut17_ner/test.conll", {}),
    "folder": ("wnut17_ner", None, {}),
}


def spans(rows: pl.DataFrame, column: str) -> set[tuple[str, int, int, str]]:
    """Spans of BIO tags, found without the project's own code."""
    found = set()
    for sentence, tags in rows.group_by("sentence").agg(column).iter_rows():
        text = "".join(f"{tag} " for tag in tags)
        for span in re.finditer(r"(?<!\S)[BI]-(\S+) (?:I-\1 )*", text):
            found.add((sentence, text.count(" ", 0, span.start()), span[0].count(" "), span[1]))
    return found


def judge(rows: pl.DataFrame) -> str:
    if "upos" in rows.columns:
        return f"accuracy {(rows['upos'] == rows['prediction']).mean():.3f}"
    true, given = spans(rows, "tag"), spans(rows, "prediction")
    return f"F1 {2 * len(true & given) / (len(true) + len(given)):.3f}"


def run(name: str, data: Path, work: Path, extra: dict[str, str]) -> None:
    source, test, answers = RUNS[name]
    start = time.process_time()
    project = Trained(work / name, data / source, **answers | extra)
    trained, results = time.process_time(), project.results
    print(f"{name}: {trained - start:.0f} CPU seconds; ships {results['facts']['shipped']}")
    for candidate, scores in results["baselines"].items():
        score = scores[results["headline"]]
        print(f"  {candidate}: {score['value']:.3f} ({score['low']:.3f} to {score['high']:.3f})")
    if test:
        rows = project.predict(data / test)
        print(f"  {test}: {judge(rows)}, in {time.process_time() - trained:.0f} CPU seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=RUNS)
    parser.add_argument("--set", action="append", default=[], metavar="ID=VALUE")
    parser.add_argument("--keep", type=Path, help="a folder to leave the projects in")
    options = parser.parse_args()
    extra = dict(pair.split("=", 1) for pair in options.set)
    with tempfile.TemporaryDirectory() as scratch:
        for name in [options.only] if options.only else RUNS:
            run(name, options.data.resolve(), options.keep or Path(scratch), extra)


if __name__ == "__main__":
    main()
