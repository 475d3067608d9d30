"""Seeing how a file was read, by what the commands print and store."""

import polars as pl

from helpers import Generated, advisor, write


def saved(table):
    return write("t.csv", table) if isinstance(table, pl.DataFrame) else table


def inspected(table, **answers):
    return advisor("inspect", saved(table), "--json", **answers).json


def kinds(table, **answers):
    return {column["name"]: column["kind"] for column in inspected(table, **answers)["columns"]}


def refused(table, **answers):
    return advisor("inspect", saved(table), code=2, **answers).err


def planned(table, **answers):
    """The spec's `setup` for predicting `y`."""
    spec = advisor("advise", "--json", "--data", saved(table), **{"target": "y"} | answers).json
    return spec["setup"]


def trained(table, folder="project", **answers):
    """A project with a linear model of `y`."""
    advisor("new", folder, "--data", saved(table), **{"target": "y"} | answers)
    project = Generated(folder).edit_setup(models=["linear"])
    project.train()
    return project


def metric(project, name):
    return project.results["metrics"][name]["value"]


def scored(project, table, *flags):
    """The rows that `predict` writes as text, and all that it says."""
    source = write("new.csv", table) if isinstance(table, pl.DataFrame) else table
    said = project.run("predict", source, "-o", "out.csv", *flags).said
    return pl.read_csv("out.csv", infer_schema=False), said


def predicted(project, table, *flags):
    return scored(project, table, *flags)[0]["prediction"].cast(pl.Float64).to_list()
