"""Who is predicted for, at which moment, and with which label."""

import polars as pl

from advisor_runtime.records.raw import RawRecords


def examples(raw: RawRecords) -> pl.DataFrame:
    """One row for each prediction. To narrow the cohort, filter on what is known at the moment.

    The numbers and the label's rule are under `records` in spec.yaml.
    """
    setup = raw.setup
    rows = raw.listed() if setup.examples else raw.snapshots(setup.every, setup.active_days)
    return raw.with_labels(rows, setup.label) if setup.label else rows
