"""A reader's calculation from the printed equation. It uses nothing of the runtime."""

import csv
import re
from datetime import date
from html import unescape

import numpy as np


def table(project, name):
    with (project.root / "reports/publication" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def value_of(term, row, terms):
    name = term["Term"]
    if name == "Intercept":
        return 1
    if name.endswith(" is blank"):
        return row[name.removesuffix(" is blank").partition(" (")[0]] is None
    column, _, level = name.partition(" = ")
    if level:
        cell = "(blank)" if row[column] is None else str(row[column]).lower()
        if level.startswith("(any other"):
            return all(other["Term"] != f"{column} = {cell}" for other in terms)
        return cell == level
    column, _, part = name.partition(" (")
    if (cell := row[column]) is None:
        return float(term["If blank, use"])
    if isinstance(cell, date):
        days = (cell - date(1970, 1, 1)).days
        cell = {"": days, "month)": cell.month, "weekday)": cell.isoweekday()}[part]
    return min(cell, float(term.get("At most") or "inf"))


def linear_predictor(project, rows, column="Coefficient"):
    terms = table(project, "equation")
    values = np.array([[value_of(term, row, terms) for term in terms] for row in rows.to_dicts()])
    total = values @ [float(term[column]) for term in terms]
    if "What a blank adds" in project.report:
        extra, names = table(project, "equation-blanks"), [term["Term"] for term in terms]
        for title in list(extra[0])[1:]:
            flag = title if column == "Coefficient" else title.removesuffix(f" ({column})")
            if flag in names:
                total += values[:, names.index(flag)] * (values @ [float(t[title]) for t in extra])
    told = re.search(rf"If LP( of {column})? is (.*?), take", unescape(project.report))
    ends = dict(re.findall(r"(below|above) (\S+)", told[2])) if told else {}
    return total.clip(float(ends.get("below", "-inf")), float(ends.get("above", "inf")))


def score(project, rows):
    total = linear_predictor(project, rows)
    if hazard := re.search(r"score</code> = 1 - exp\(-(\S+) \* exp\(LP\)\)", project.report):
        return 1 - np.exp(-float(hazard[1]) * np.exp(total))
    assert "score</code> = 1 / (1 + exp(-LP))" in project.report
    return 1 / (1 + np.exp(-total))
