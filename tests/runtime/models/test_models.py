"""The table encoder, the forest and the blend."""

import numpy as np
import polars as pl

from advisor_runtime import Candidate, Data, TableEncoder
from advisor_runtime.features.table import encoder
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.boosting import BoostedTrees
from advisor_runtime.models.ensemble import Blend, ExtraTrees
from advisor_runtime.settings import Column
from advisor_runtime.tasks.classification.objectives import MulticlassLogLoss
from advisor_runtime.tasks.regression.objectives import SquaredError


def training(table, y, objective):
    columns = dict.fromkeys(table.columns, Column(kind="number"))
    data, settings = Data(table, columns, table.columns, encoder), SupervisedSettings(target=["y"])
    splines = TableEncoder("splines")
    candidates = [
        Candidate("curves", objective.linear(3), encoder=splines, path={"alpha": [300, 30, 3]}),
        Candidate("trees", BoostedTrees()),
        Candidate("forest", ExtraTrees()),
        Candidate("blend", Blend(["trees", "forest", "curves"])),
    ]
    folds, library = splits.inner_folds(data, settings), {each.name: each for each in candidates}
    return TrainingSet(data, y, folds, objective, settings, data.take(np.arange(0)), library)


def test_each_category_column_keeps_its_own_levels_however_they_are_spelled():
    table = pl.DataFrame(
        {
            "answer": ["Yes", "TRUE", "yes ", "no", "No", "once"],
            "code": [2.0, 2.0, 1.0, 1.0, None, float("nan")],
        }
    )
    fitted = encoder(dict.fromkeys(table.columns, Column(kind="category")), "ordinal").fit(table)
    assert fitted.levels == {"answer": ["yes", "no"], "code": ["(blank)", "1", "2"]}
    fresh = pl.DataFrame({"answer": ["NO", "1", None], "code": ["2.0", "yes", "n/a"]})
    np.testing.assert_equal(fitted.transform(fresh), [[1, 2], [np.nan, np.nan], [np.nan, 0]])
    assert fitted.transform(fresh.clear()).shape == (0, 2)


def test_the_blend_uses_the_forest_where_only_close_neighbours_tell():
    rng = np.random.default_rng(0)
    centres, values = rng.normal(size=(100, 8)), rng.normal(size=100)

    def draw(rows):
        at = rng.integers(100, size=rows)
        return pl.DataFrame(centres[at] + rng.normal(0, 0.2, (rows, 8))), values[at]

    t, (fresh, truth) = training(*draw(400), SquaredError()), draw(1_000)
    errors = {
        name: np.mean((t.fitted(name).model.predict(fresh) - truth) ** 2)
        for name in ("curves", "trees", "blend")
    }
    assert errors["blend"] < 0.9 * min(errors["curves"], errors["trees"])


def test_the_forest_gives_probabilities_despite_blanks_and_huge_values():
    x = np.random.default_rng(0).normal(size=200)
    table = pl.DataFrame({"x": np.where(x > 1, np.nan, x)}).fill_nan(None)
    forest = (
        training(table, np.digitize(x, [0, 1]).astype(float), MulticlassLogLoss(3))
        .fitted("forest")
        .model
    )
    probabilities = forest.predict(pl.DataFrame({"x": [-1e300, 0.5, None]}))
    assert probabilities.argmax(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
