"""The files that other programs write."""

import bz2
import datetime as dt
import gzip
import io
import json
import lzma
import pickle
import sqlite3
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat
import pytest
import xlsxwriter

from helpers import advisor, write
from reading import inspected, kinds, planned, predicted, refused, scored, trained

TOWNS = ["Besançon", "Málaga", "Tromsø"]
KINDS = {"seen": "date", "dose": "number", "town": "category", "y": "number"}


def visits(rows=90):
    rng = np.random.default_rng(3)
    days, town = rng.integers(900, size=rows), rng.integers(3, size=rows)
    dose = rng.uniform(1, 9, rows).round(2)
    return pd.DataFrame(
        {
            "seen": pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
            "dose": dose,
            "town": np.array(TOWNS)[town],
            "y": (days / 30 + 2 * dose + 10 * town + rng.normal(size=rows)).round(2),
        }
    )


def as_csv(rows, encoding="utf-8", separator=","):
    return rows.to_csv(index=False, sep=separator).encode(encoding)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def with_labels(save):
    def write_coded(rows, name):
        coded = rows.assign(town=rows["town"].map(TOWNS.index) + 1)
        save(coded, name, variable_value_labels={"town": dict(enumerate(TOWNS, 1))})

    return write_coded


def oriented(orient, **options):
    return lambda rows, name: rows.to_json(name, orient=orient, **options)


def packed(pack):
    return lambda rows, name: write(name, pack(as_csv(rows)))


def as_json(shape):
    return lambda rows, name: write(name, json.dumps(shape(rows), default=str, indent=1))


WRITERS = {
    "windows.csv": lambda rows, name: write(name, as_csv(rows, "cp1252", ";")),
    "unicode.txt": lambda rows, name: write(name, as_csv(rows, "utf-16", "\t")),
    "t.csv.bz2": packed(bz2.compress),
    "t.csv.xz": packed(lzma.compress),
    "packed_unsaid.csv": packed(gzip.compress),
    "t.zip": packed(lambda text: zipped({"out/t.csv": text, "__MACOSX/._t.csv": b"\0"})),
    "parquet.zip": lambda rows, name: write(name, zipped({"t.parquet": rows.to_parquet()})),
    "t.feather": lambda rows, name: rows.to_feather(name),
    "t.xlsx": lambda rows, name: rows.to_excel(name, index=False, engine="xlsxwriter"),
    "t.sav": with_labels(pyreadstat.write_sav),
    "t.dta": with_labels(pyreadstat.write_dta),
    "t.xpt": pyreadstat.write_xport,
    "array.json": as_json(lambda rows: rows.to_dict("records")),
    "lists.json": as_json(lambda rows: rows.to_dict("list")),
    "wrapped.json": as_json(lambda rows: {"count": len(rows), "results": rows.to_dict("records")}),
    **{
        f"{orient}.json": oriented(orient, date_format="iso")
        for orient in ("columns", "records", "index", "split")
    },
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Trained on UTF-8 CSV, with what it predicts for the same rows."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("model"))
        patch.setenv("XDG_STATE_HOME", str(Path(".state").resolve()))
        project = trained(write("t.csv", as_csv(visits())), time="none")
        return project, predicted(project, "t.csv")


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_same_columns_and_predictions(model, name):
    project, expected = model
    WRITERS[name](visits(), name)
    assert (inspected(name)["rows"], kinds(name)) == (90, KINDS)
    assert predicted(project, name) == pytest.approx(expected)


@pytest.mark.parametrize("lines", [False, True])
def test_json_may_hold_lists_and_objects(lines):
    vectors = np.random.default_rng(0).normal(size=(90, 3)).round(3).tolist()
    rows = visits()[["dose"]].assign(embedding=vectors, source=[{"app": 2}, {"app": 3}] * 45)
    rows.to_json("t.json", orient="records", lines=lines)
    assert kinds("t.json") == {"dose": "number", "embedding": "vector", "source": "category"}


def test_pandas_json_with_a_schema_is_read():
    visits().to_json("t.json", orient="table", index=False)
    assert (inspected("t.json")["rows"], kinds("t.json")) == (90, KINDS)


@pytest.mark.parametrize("name", ["seen_at", "visit_date", "seen"])
def test_epoch_dates_are_the_dates_that_they_count_to(model, name):
    rows = visits().rename(columns={"seen": name})
    rows.assign(**{name: rows[name].dt.as_unit("ms").astype("int64")}).to_json("t.json")
    project = trained("t.json", time="none")
    assert predicted(project, "t.json") == pytest.approx(model[1])
    assert predicted(project, write("t.csv", as_csv(rows))) == pytest.approx(model[1])


@pytest.mark.parametrize("name", ["t.sav", "t.dta"])
def test_value_labels_name_the_classes(name):
    WRITERS[name](visits(), name)
    assert sorted(planned(name, target="town")["classes"]) == TOWNS


def test_a_scale_with_labelled_ends_stays_a_number_and_declared_codes_are_blank():
    rows = pd.DataFrame({"trust": [*range(1, 8), 9] * 10, "x": np.arange(80) / 7})
    labels = {"trust": {1: "None at all", 7: "Complete", 9: "Refused"}}
    pyreadstat.write_sav(rows, "t.sav", variable_value_labels=labels, missing_ranges={"trust": [9]})
    column = inspected("t.sav")["columns"][0]
    assert (column["kind"], column["missing"]) == ("number", 10)


def test_a_recognised_encoding_is_listed_as_assumed_and_binds_no_later_file(model):
    project = trained(write("t.csv", as_csv(visits(), "cp1252")), time="none")
    assumed = {item["question"]: item["value"] for item in project.spec["diagnosis"]["assumed"]}
    assert assumed["encoding"] == "cp1252"
    for encoding in ("utf-8", "utf-16", "cp1252"):
        new = write("new.csv", as_csv(visits(), encoding))
        assert predicted(project, new) == pytest.approx(model[1])


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        *((note, "utf-8") for note in ("5\xa0€", "a\u200bb", "Jos\ufffd", "★★☆→±", "aЖ中ü")),
        *((note, "cp1252") for note in ("1\xa0234\xa0€", "£5", "Hélène à Nîmes", "it\u2019s 21°C")),
    ],
)
def test_messy_text_comes_out_as_it_went_in(model, note, encoding):
    for count in (1, 3, 90):
        new = write("new.csv", as_csv(visits().head(count).assign(town="x", note=note), encoding))
        assert scored(model[0], new)[0]["note"].to_list() == [note] * count


@pytest.mark.parametrize(
    ("towns", "encoding"),
    [(["Казань", "Омск", "Тверь"], "cp1251"), (["上海", "北京", "成都"], "gbk")],
)
def test_another_script_is_not_taken_for_windows_1252_and_a_stated_encoding_is_obeyed(
    towns, encoding
):
    rows = visits().replace({"town": dict(zip(TOWNS, towns, strict=True))})
    path = write("t.csv", as_csv(rows, encoding))
    assert "`encoding`" in advisor("inspect", path, code=2).err
    assert sorted(planned(path, target="town", encoding=encoding)["classes"]) == towns


@pytest.mark.parametrize(
    "frequency", ["D", "W", "W-WED", "M", "Q", "Q-MAR", "Y", "Y-JUN", "h", "min", "s", "B", "ms"]
)
@pytest.mark.filterwarnings("ignore:.*(BDay|PeriodDtype).*:FutureWarning")
def test_a_pandas_period_is_the_moment_at_which_it_starts(model, frequency):
    periods = pd.period_range("1969-11-28 22:58:57", periods=45, freq=frequency).append(
        pd.period_range("2021-02-26 22:58:57", periods=45, freq=frequency)
    )
    visits().assign(seen=periods).to_parquet("t.parquet")
    assert kinds("t.parquet") == KINDS
    starts = pd.to_datetime(scored(model[0], "t.parquet")[0]["seen"].to_list())
    assert list(starts) == list(periods.start_time)


def workbook(rows, merged=(), far=None):
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        for span, text in merged:
            sheet.merge_range(span, text)
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        if far:
            sheet.write(far, "x")
    return "t.xlsx"


def readings(rows=70):
    rng = np.random.default_rng(5)
    return [[*rng.normal(50, 9, 4).round(1).tolist(), "ab"[n % 2]] for n in range(rows)]


def test_two_header_rows_name_the_columns_together():
    rows = [[], ["flow", "ph", "flow", "ph", "Grade"], *readings()]
    found = inspected(workbook(rows, [("A1:B1", "Inlet"), ("C1:D1", "Outlet")]))
    assert found["rows"] == 70
    assert [(column["name"], column["kind"]) for column in found["columns"]] == [
        *((name, "number") for name in ("Inlet flow", "Inlet ph", "Outlet flow", "Outlet ph")),
        ("Grade", "category"),
    ]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_the_two_header_rows_that_pandas_writes_are_read(name):
    names = pd.MultiIndex.from_product([["left", "right"], ["wear", "heat"]])
    rows = pd.DataFrame([row[:4] for row in readings()], columns=names)
    rows.to_csv(name) if name == "t.csv" else rows.to_excel(name, engine="xlsxwriter")
    assert inspected(name)["rows"] == 70
    assert list(kinds(name))[1:] == ["left wear", "left heat", "right wear", "right heat"]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "under",
    [
        [["m/s", "kPa", "°C", "%", ""]],
        [["(mm)", "(mm)", "(mm)", "(mm)", "(a or b)"]],
        [["-----", "---", "----", "-----", "--"]],
        [["m/s", "kPa", "°C", "%", "-"], ["---"] * 5],
    ],
    ids=["units", "brackets", "dashes", "both"],
)
def test_a_row_of_units_or_dashes_is_no_data(under, ending):
    rows = [["speed", "load", "heat", "damp", "grade"], *under, *readings()]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    found = inspected(workbook(rows) if ending == "xlsx" else write("t.csv", text))
    assert found["rows"] == 70
    assert [column["name"] for column in found["columns"]] == rows[0]
    assert [column["kind"] for column in found["columns"]] == ["number"] * 4 + ["category"]


def test_a_missing_header_is_asked_about_and_costs_no_row():
    path = write("t.csv", "".join(",".join(map(str, row)) + "\n" for row in readings()))
    assert "`header`" in refused(path)
    assert inspected(path, header="no")["rows"] == 70


@pytest.mark.parametrize("far", ["XFD1048576", "ZZ900000"])
def test_a_far_stray_cell_is_named_before_any_memory_is_asked_for(far):
    assert far in refused(workbook([["a", "b", "c", "d", "e"], *readings()], far=far))


def packed_database(name):
    connection = sqlite3.connect(name)
    connection.execute("create table visits (dose real)")
    connection.close()
    write(name, gzip.compress(Path(name).read_bytes()))


def tar(name):
    with tarfile.open(name, "w:gz") as archive:
        archive.add(write("inner.csv", "a,b\n1,2\n"))


@pytest.mark.parametrize(
    ("content", "real_name"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", "PDF"),
        (packed_database, "SQLite"),
        (tar, "tar archive"),
        (pickle.dumps({"dose": [1.5], "seen": dt.date(2024, 1, 1)}), "pickle"),
        (gzip.compress(b"X\n\0\0\0\x03\0\x04\x03\x01"), "R data"),
        (b"\x89HDF\r\n\x1a\n\0\0\0\0", "HDF5"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (b"<!DOCTYPE html>\n<html><body>Sign in</body></html>", "HTML"),
        (b'<?xml version="1.0"?>\n<rows><row a="1"/></rows>', "XML"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (zipped({"north.csv": "a\n1\n", "south.csv": "a\n2\n"}), "north.csv and south.csv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_by_its_real_name(content, real_name):
    content("export.csv") if callable(content) else write("export.csv", content)
    said = refused("export.csv")
    assert real_name in said
    assert "`encoding`" not in said


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.endswith(("csv", "txt"))])
def test_a_file_that_was_cut_short_is_refused(name):
    WRITERS[name](visits(), name)
    whole = Path(name).read_bytes()
    write(name, whole[: len(whole) * 2 // 3 + 3])
    assert name in advisor("inspect", name, code=2).err


LOADED = """
import json, sys
from typer.testing import CliRunner
from advisor.cli.app import app
for name in sys.argv[1:]:
    assert CliRunner().invoke(app, ["inspect", name]).exit_code == 0
    print(json.dumps(sorted({"fastexcel", "pyreadstat", "pandas", "pyarrow"} & set(sys.modules))))
"""


def test_a_library_is_imported_only_for_its_format():
    names = ["windows.csv", "t.zip", "records.json", "t.feather", "t.xlsx", "t.sav"]
    for name in names:
        WRITERS[name](visits(), name)
    pl.DataFrame({"x": [1.5, 2.5]}).write_parquet("t.parquet")
    printed = subprocess.check_output(
        [sys.executable, "-c", LOADED, "t.parquet", *names], text=True
    )
    *plain, excel, spss = map(json.loads, printed.splitlines())
    assert plain == [[]] * 5
    assert excel == ["fastexcel"]
    assert "pyreadstat" in spss
