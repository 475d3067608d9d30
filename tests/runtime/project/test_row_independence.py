"""A row's prediction never depends on the other rows of its file or its request."""

import contextlib
import re

import numpy as np
import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import Generated, write
from http_client import served

pytestmark = pytest.mark.slow

# For each column: cells as training had them, which another format would read otherwise or not at
# all; and cells that are written another way.
CELLS = {
    "point": (["1.250", "2.5", "3", "1,250", None, "n/a"], ["1,5", "2,75", "1.234,5", "soon"]),
    "comma": (["1,250", "2,5", "3", "1.250", None], ["1.5", "2.75", "1,234.5", "soon"]),
    "seen": (["03/04/2023", "25/04/2023", "2023-04-03", None], ["04/25/2023", "12/31/2023", "tbd"]),
    "colour": (["red", "RED ", "Red", "blue", "BLUE", "mauve", "7", None], []),
    "genotype": (["AA", "Aa", "aa", "aA", " Aa", None], []),
    "level": (["<1", "1", "2.5", ">9", "9+", "<2", None], ["0,5", "trace"]),
    "load": (["2.5 kg", "3", "2.500 KG", None], ["2,5 kg", "5 lb"]),
    "lap": (["1:30", "45:10", "1:02:10", "90", None], ["did not finish"]),
    "codes": (["E11", "I10;E11", "e11; J45", "['E11', 'I10']", "E11,I10", "Z99", None], []),
    "vector": (["[0.5, -1.2]", "0.5 -1.2", "[2, nan]", None], ["[1.5]", "[1, 2, 3]", "[a, b]"]),
}
PLAIN = {name: usual[0] for name, (usual, _) in CELLS.items()} | {"anchor": "1"}


def training_table(rows=400):
    rng = np.random.default_rng(0)
    point, comma, level, load, lap, day, anchor = rng.uniform(size=(7, rows))
    vector, colour = rng.normal(size=(rows, 2)), rng.choice(["red", "blue", "green"], rows)
    genotype = rng.choice(["AA", "Aa", "aa"], rows)
    codes = [
        ";".join(rng.permutation(["E11", "I10", "J45"])[: rng.integers(1, 4)]) for _ in range(rows)
    ]
    signal = 3 * (point + comma + level + load + lap + day + anchor - 3.5) + vector[:, 0]
    signal += 1.0 * (colour == "red") + (genotype == "Aa") - np.char.startswith(codes, "E11")
    days = pl.Series(np.datetime64("2023-01-01") + (364 * day).astype(int))
    return pl.DataFrame(
        {
            "point": [f"{4 * v:.2f}" for v in point],
            "comma": [f"{4 * v:.2f}".replace(".", ",") for v in comma],
            "seen": days.dt.strftime("%d/%m/%Y"),
            "colour": colour,
            "genotype": genotype,
            "level": ["<1" if v < 0.1 else f"{10 * v:.1f}" for v in level],
            "load": [f"{5 * v:.1f} kg" for v in load],
            "lap": [f"{s // 60}:{s % 60:02}" for s in (3_500 * lap).astype(int)],
            "codes": codes,
            "vector": list(map(str, vector.round(2).tolist())),
            "anchor": (2 * anchor).round(2),
            "y": (signal + rng.logistic(size=rows) > 0).astype(int),
        }
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("independent")):
        made = Generated.new(training_table(), target="y", latency="live", time="none")
        made.edit_setup(models=["linear"], split={"validation": "holdout"})
        assert set(made.train()["features"]) == set(PLAIN)
    return made


@pytest.fixture(scope="module")
def send(project):
    with served(project) as sender:
        yield sender


def rows_of(odd):
    usual = {name: st.sampled_from(cells) for name, (cells, _) in CELLS.items()}
    rows = st.fixed_dictionaries(usual | {"anchor": st.just("1")})
    slips = st.sampled_from([(name, cell) for name, (_, cells) in CELLS.items() for cell in cells])
    return st.builds(lambda row, s: row | dict(s), rows, st.lists(slips, max_size=odd))


def files_of(odd):
    return st.lists(rows_of(odd), min_size=2, max_size=5)


def odd_rows(rows, name):
    return [at for at, row in enumerate(rows) if row[name] in CELLS[name][1]]


def predicted(project, rows, *flags, code=0):
    """The scores, or None for a refusal; and what was said."""
    table = pl.DataFrame(rows, schema=dict.fromkeys(PLAIN, pl.String))
    outcome = project.run("predict", write("in.csv", table), "-o", "out.csv", *flags, code=code)
    return None if outcome.code else pl.read_csv("out.csv")["score"].to_list(), outcome.said


@settings(max_examples=25)
@given(files_of(odd=2))
@example([PLAIN, PLAIN | {"point": "1,5", "comma": "1.5", "seen": "04/25/2023"}])
@example([PLAIN | {"colour": "Red", "lap": "1:30"}, PLAIN | {"colour": "RED ", "lap": "1:02:10"}])
def test_a_row_scores_the_same_alone_reordered_and_in_company(project, rows):
    alone = [predicted(project, [row])[0][0] for row in rows]
    for ordered, expected in ((rows, alone), (rows[::-1], alone[::-1])):
        scores, said = predicted(project, ordered, code=(0, 2))
        named = [
            name
            for name in CELLS
            if (odd := odd_rows(ordered, name))
            and f"{name} holds" in said
            and f'row {odd[0] + 2} is "{ordered[odd[0]][name]}"' in said
        ]
        if scores is None:
            assert any(len(odd_rows(rows, name)) > 1 for name in named), said
        else:
            assert scores == pytest.approx(expected, abs=1e-9)
            assert named == [name for name in CELLS if odd_rows(rows, name)], said


@settings(max_examples=5)
@given(files_of(odd=1))
def test_a_few_odd_rows_neither_stop_nor_change_a_long_file(project, rows):
    usual = training_table().drop("y").cast(pl.String).to_dicts() * 3
    alone = [predicted(project, [row])[0][0] for row in rows]
    expected = [*alone, *predicted(project, usual)[0]]
    assert predicted(project, [*rows, *usual])[0] == pytest.approx(expected, abs=1e-9)


@given(files_of(odd=1))
def test_a_request_gives_each_row_its_own_answer_or_names_the_odd_cell(send, rows):
    alone = [send(row) for row in rows]
    for row, (status, _) in zip(rows, alone, strict=True):
        assert status == (422 if any(odd_rows([row], name) for name in CELLS) else 200), row
    status, answer = send(rows)
    if any(each != 200 for each, _ in alone):
        name, row = re.match(r"(\w+) takes .* row (\d+)", answer["detail"]).groups()
        assert status == 422
        assert int(row) - 1 in odd_rows(rows, name)
    if fit := [(row, own) for row, (each, own) in zip(rows, alone, strict=True) if each == 200]:
        together = send([row for row, _ in reversed(fit)])[1]
        expected = [own["score"] for _, own in reversed(fit)]
        assert [each["score"] for each in together] == pytest.approx(expected, abs=1e-9)


@settings(max_examples=10)
@given(files_of(odd=0))
def test_a_request_and_a_file_agree(project, send, rows):
    scores = [answer["score"] for answer in send(rows)[1]]
    assert scores == pytest.approx(predicted(project, rows)[0], abs=1e-9)


@pytest.mark.parametrize(
    ("name", "written", "meant", "flags"),
    [
        ("point", ["1,250", "2,5", "0,75"], ["1.25", "2.5", "0.75"], ["--decimal", "comma"]),
        (
            "seen",
            ["03/04/2023", "04/25/2023", "12/31/2023"],
            ["2023-03-04", "2023-04-25", "2023-12-31"],
            ["--date-order", "month_first"],
        ),
    ],
)
def test_a_file_that_is_plainly_in_another_format_waits_to_be_told(
    project, name, written, meant, flags
):
    neutral = PLAIN | {"comma": "3", "load": "3", "vector": None}
    rows, right = ([neutral | {name: cell} for cell in cells] for cells in (written, meant))
    said = predicted(project, rows, code=2)[1]
    assert f'row 3 is "{written[1]}"' in said
    assert flags[0] in said
    assert predicted(project, rows, *flags)[0] == pytest.approx(predicted(project, right)[0])
