"""Numbers, dates, durations, words and lists, in the ways that people write them.

Where `y` is a known function of a column, a prediction shows the value that a cell was read as.
"""

import datetime as dt

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from helpers import advisor, write
from reading import inspected, kinds, metric, planned, predicted, refused, scored, trained

ROWS = 160


@pytest.fixture
def rng():
    return np.random.default_rng(7)


def fitted(table, **answers):
    """A column that `y` follows so closely would otherwise be left out as a leak."""
    inputs = [name for name in table.columns if name != "y"]
    return trained(table, keep=",".join(inputs), **answers)


def follows(rng, values, noise=0.5):
    return (values + rng.normal(0, noise, len(values))).round(2)


def chance(rng, logit):
    return (logit + rng.logistic(size=len(logit)) > 0).astype(int)


def written(days, layout, start=dt.date(2021, 1, 1)):
    return [(start + dt.timedelta(int(day))).strftime(layout) for day in days]


def test_one_decimal_comma_changes_no_other_row_of_a_new_file(rng):
    rent = rng.integers(300, 9_000, ROWS)
    project = fitted(
        pl.DataFrame({"rent": [f"{n:,}" for n in rent], "y": follows(rng, rent / 100)})
    )
    alone = predicted(project, pl.DataFrame({"rent": ["7,400"]}))
    beside = pl.DataFrame({"rent": ["7,400", "845,25", "900"]})
    assert predicted(project, beside)[:1] == alone == pytest.approx([74], abs=1)
    assert predicted(project, beside)[1] == pytest.approx(8.45, abs=1)
    assert "845,25" in scored(project, beside)[1]


def test_a_new_file_in_the_other_decimal_mark_is_asked_about(rng):
    rent = rng.integers(300, 9_000, ROWS)
    project = fitted(pl.DataFrame({"rent": rent, "y": follows(rng, rent / 100)}))
    new = write("new.csv", pl.DataFrame({"rent": ["845,25", "410,5", "620,75", "7.400"]}))
    assert "--decimal" in project.run("predict", new, "-o", "out.csv", code=2).err
    assert predicted(project, new, "--decimal", "comma")[-1] == pytest.approx(74, abs=1)


def test_one_month_first_date_changes_no_other_row(rng):
    days = rng.integers(0, 1_000, ROWS)
    table = pl.DataFrame({"opened": written(days, "%d/%m/%Y"), "y": follows(rng, days / 10)})
    table[40, "opened"] = "03/25/2022"
    table[40, "y"] = 44.8
    assert "row 42" in " ".join(inspected(table)["notes"])
    project = fitted(table, time="none")
    beside = pl.DataFrame({"opened": ["02/11/2021", "12/28/2022"]})
    assert predicted(project, beside)[:1] == predicted(project, beside.head(1))
    assert predicted(project, beside) == pytest.approx([30.5, 72.6], abs=3)
    assert "12/28/2022" in scored(project, beside)[1]


def test_one_typo_in_the_target_is_named_and_rescales_no_other_row(rng):
    area = rng.uniform(20, 90, ROWS).round(1)
    table = pl.DataFrame({"area": area, "y": [f"{round(100 * n):,}" for n in area]})
    table[17, "y"] = "61,5"
    assert "row 19" in " ".join(inspected(table, target="y")["notes"])
    assert "row 19" in refused(table.drop("area"))  # no other column shows the decimal mark
    project = fitted(table)
    assert predicted(project, pl.DataFrame({"area": [50]})) == pytest.approx([5_000], rel=0.05)


def test_points_that_may_mark_thousands_are_asked_about(rng):
    area = rng.uniform(5, 60, ROWS).round().astype(int)
    fees = [f"{97 * n:,}".replace(",", ".") for n in area]
    table = pl.DataFrame({"area": area, "y": fees})
    assert "`decimal`" in refused(table, target="y")
    project = fitted(table, decimal="comma")
    assert predicted(project, pl.DataFrame({"area": [40]})) == pytest.approx([3_880], rel=0.02)


def test_measurements_with_three_decimals_are_not_asked_about(rng):
    table = pl.DataFrame({"ph": [f"{n:.3f}" for n in rng.uniform(1, 9, ROWS)], "n": range(ROWS)})
    assert kinds(table)["ph"] == "number"


def test_letter_case_that_matters_is_kept_and_slips_of_case_merge(rng):
    copies, smokes = rng.integers(3, size=300), rng.integers(2, size=300)
    spellings = np.array([["No", "NO", "no"], ["Yes", "YES", "yes"]])
    table = pl.DataFrame(
        {
            "locus": np.array(["tt", "Tt", "TT"])[copies],
            "smokes": spellings[smokes, rng.integers(3, size=300)],
            "y": follows(rng, 10 * copies + 5 * smokes),
        }
    )
    new = pl.DataFrame({"locus": ["tt", "Tt", "TT", "TT"], "smokes": ["NO", "no", "Yes", "yES"]})
    assert predicted(fitted(table), new) == pytest.approx([0, 10, 25, 25], abs=1)
    assert sorted(planned(table, target="locus")["classes"]) == ["TT", "Tt", "tt"]
    assert len(planned(table, target="smokes")["classes"]) == 2


def test_classes_that_may_differ_only_by_a_slip_of_case_are_asked_about(rng):
    table = pl.DataFrame({"x": rng.normal(size=ROWS), "y": rng.choice(["Mb", "MB", "kB"], ROWS)})
    assert "`case_matters`" in refused(table, target="y")
    assert len(planned(table, case_matters="y")["classes"]) == 3
    assert len(planned(table, case_matters="none")["classes"]) == 2


@pytest.mark.parametrize("name", ["born", "hired"])
def test_two_digit_years_are_not_put_in_the_future(rng, name):
    days = rng.integers(0, 365 * 55, ROWS)
    dates = written(days, "%d-%b-%y", dt.date(1945, 1, 1))
    project = fitted(pl.DataFrame({name: dates, "y": follows(rng, days / 365.25)}), time="none")
    new = pl.DataFrame({name: ["01-Jan-50", "01-Jan-1950", "01-Jan-95"]})
    assert predicted(project, new) == pytest.approx([5, 5, 50], abs=1.5)


def clock(seconds):
    return f"{seconds // 3_600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


@pytest.mark.parametrize("name", ["calls.csv", "calls.xlsx"])
def test_a_duration_is_a_number_also_past_one_day(rng, name):
    seconds = rng.integers(60, 40 * 3_600, ROWS).tolist()
    y = follows(rng, np.array(seconds) / 3_600, 0.1)
    write("calls.csv", pl.DataFrame({"waited": map(clock, seconds), "y": y}))
    with xlsxwriter.Workbook("calls.xlsx") as book:
        sheet, hours = book.add_worksheet(), book.add_format({"num_format": "[h]:mm:ss"})
        sheet.write_row(0, 0, ["waited", "y"])
        sheet.write_column(1, 0, [n / 86_400 for n in seconds], hours)
        sheet.write_column(1, 1, y)
    project = trained(name, keep="waited")
    assert metric(project, "rmse") < 0.3
    new = pl.DataFrame({"waited": ["2:30:00", "31:15:00"]})
    assert predicted(project, new) == pytest.approx([2.5, 31.25], abs=0.3)


def test_a_typed_duration_keeps_its_fractions_of_a_second(rng):
    dose = rng.uniform(0, 1, ROWS).round(2)
    delay = pl.Series((100 + 800 * dose).astype(int)).cast(pl.Duration("ms"))
    pl.DataFrame({"dose": dose, "y": delay}).write_parquet("t.parquet")
    new = pl.DataFrame({"dose": [0.25, 0.75]})
    assert predicted(trained("t.parquet", keep="dose"), new) == pytest.approx([0.3, 0.7], abs=0.01)


@pytest.mark.parametrize(
    "differing",
    [
        pl.Series([1_200, 1_700]).cast(pl.Duration("ms")),
        pl.Series([1_200, 1_700]).cast(pl.Datetime("ms")),
        pl.Series([[0.5] * 30 + [last] + [0.5] * 30 for last in (0.25, 0.75)]),
        pl.Series([2**53, 2**53 + 1]),
    ],
    ids=["duration", "moment", "list", "long number"],
)
def test_rows_that_differ_only_slightly_are_no_copies(rng, differing):
    rows = pl.DataFrame(rng.normal(size=(60, 4)).round(3)).with_columns(
        k=differing.gather([0] * 60)
    )
    for last, copied in ((differing.tail(1), False), (differing.head(1), True)):
        pl.concat([rows, rows.head(1).with_columns(k=last)]).write_parquet("t.parquet")
        found = [finding["id"] for finding in inspected("t.parquet")["findings"]]
        assert ("duplicate_rows" in found) == copied


@pytest.mark.parametrize(
    ("filler", "moods"),
    [
        (
            "この商品は 昨日届いた 友人に贈った 箱は青色で 駅前の店で 週末に使った",
            "最悪でした 素晴らしい",
        ),
        ("สินค้าชิ้นนี้ ส่งมาเมื่อวาน ซื้อให้เพื่อน กล่องสีฟ้า จากร้านใกล้บ้าน ใช้วันหยุด", "แย่มาก ยอดเยี่ยม"),
    ],
    ids=["Japanese", "Thai"],
)
def test_text_without_spaces_is_learned_from(rng, filler, moods):
    y = rng.integers(2, size=ROWS)
    parts = ([*rng.choice(filler.split(), 4), moods.split()[mood]] for mood in y)
    project = fitted(pl.DataFrame({"review": ["".join(rng.permutation(p)) for p in parts], "y": y}))
    assert project.spec["setup"]["columns"]["review"]["kind"] == "text"
    assert metric(project, "roc_auc") > 0.95


def test_a_list_of_floats_is_a_vector_as_a_list_and_as_text(rng):
    vectors = rng.normal(size=(ROWS, 5)).round(4)
    y = follows(rng, 10 * vectors[:, 1] - 4 * vectors[:, 4])
    pl.DataFrame({"embedding": vectors.tolist(), "y": y}).write_parquet("t.parquet")
    project = trained("t.parquet")
    assert metric(project, "rmse") < 1
    new = pl.DataFrame({"embedding": ["[0, 1.5, 0, 0, -1]"]})
    assert predicted(project, new) == pytest.approx([19], abs=1)


def test_a_list_of_codes_is_a_set_in_any_order(rng):
    codes = ["250.01", "401.9", "428.0", "496", "585.3", "272.4", "311", "530.81"]
    lists = [rng.choice(codes, rng.integers(1, 5), replace=False) for _ in range(ROWS)]
    y = follows(rng, np.array([10 * ("428.0" in some) + 4 * ("311" in some) for some in lists]))
    project = fitted(pl.DataFrame({"problems": map("; ".join, lists), "y": y}))
    new = pl.DataFrame({"problems": ["428.0", "311; 496; 428.0", "428.0;311", "496"]})
    assert predicted(project, new) == pytest.approx([10, 14, 14, 0], abs=1)


def test_each_code_of_a_list_is_rolled_up_if_asked(rng):
    families = [rng.choice(["J45", "K21", "N18", "F32"], 1 + n % 3, False) for n in range(ROWS)]
    cells = ["|".join(f"{family}.{rng.integers(8)}" for family in some) for some in families]
    y = follows(rng, np.array([10 * ("N18" in some) for some in families]))
    project = fitted(pl.DataFrame({"problems": cells, "y": y}), roll_up="problems")
    unseen = pl.DataFrame({"problems": ["J45.9|N18.9", "J45.9|K21.9"]})
    assert predicted(project, unseen) == pytest.approx([10, 0], abs=2.5)


@pytest.mark.parametrize(("sign", "limit", "space"), [("<", 30, ""), (">", 89, " ")])
def test_a_bound_is_a_number_with_a_mark(rng, sign, limit, space):
    level = rng.integers(20, 100, ROWS)
    beyond = level < limit if sign == "<" else level > limit
    cells = np.where(beyond, f"{sign}{space}{limit}", level)
    y = follows(rng, np.where(beyond, limit + 20, level))
    project = fitted(pl.DataFrame({"level": cells, "y": y}))
    new = pl.DataFrame({"level": ["60", str(limit), f"{sign}{limit}"]})
    assert predicted(project, new) == pytest.approx([60, limit, limit + 20], abs=3)


def test_a_rare_word_among_numbers_is_settled_by_one_answer(rng):
    doors = rng.integers(2, 9, ROWS)
    table = pl.DataFrame({"doors": doors.astype(str), "y": follows(rng, 3 * doors)})
    table[5, "doors"] = "sliding"
    assert all(part in refused(table) for part in ("row 7", "sliding", "`odd_as_blank`"))
    column = inspected(table, odd_as_blank="doors")["columns"][0]
    assert (column["kind"], column["missing"]) == ("number", 1)
    assert kinds(table, categories="doors")["doors"] == "category"
    project = fitted(table, odd_as_blank="doors")
    assert project.results["facts"]["rows_used"] == ROWS
    new = pl.DataFrame({"doors": ["4", "folding"]})
    assert predicted(project, new)[0] == pytest.approx(12, abs=1)


@pytest.mark.parametrize("unit", [" kg", "kg"])
def test_an_amount_with_a_unit_is_a_number_and_another_unit_is_named(rng, unit):
    load = rng.uniform(5, 90, ROWS).round(1)
    project = fitted(pl.DataFrame({"load": [f"{n}{unit}" for n in load], "y": follows(rng, load)}))
    new = pl.DataFrame({"load": ["20 kg", "20kg", "20", "20 lb"]})
    *kilos, pounds = predicted(project, new)
    assert kilos == pytest.approx([20] * 3, abs=1)
    assert pounds != pytest.approx(20, abs=5)
    assert "20 lb" in scored(project, new)[1]


def test_an_odd_cell_far_down_a_long_file_is_named():
    lines = [f"{n % 977}.25,{n % 2}\n" for n in range(70_000)]
    lines[65_000] = "see note,1\n"
    said = advisor("inspect", write("t.csv", "depth,y\n" + "".join(lines)), code=2).err
    assert "row 65002" in said
