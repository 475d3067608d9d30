"""The project's encoder as a scikit-learn transformer."""

from dataclasses import dataclass
from typing import Any, Self, get_args

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

from advisor_runtime.data.dataset import Data, MakeEncoder, Style
from advisor_runtime.data.feature_step import as_feature
from advisor_runtime.settings import Column
from advisor_runtime.utils.errors import InputError, listed

from . import table


@dataclass(frozen=True)
class Schema:
    """The stored column types, and the encoder for this kind of data."""

    columns: dict[str, Column]
    make_encoder: MakeEncoder

    def __sklearn_clone__(self) -> Self:
        return self  # it may hold a pretrained model


class TableEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Encodes a polars frame of numbers, categories, dates, lists, texts or pictures.

    - "onehot": imputed and scaled numbers, and one-hot categories. Texts make it sparse.
    - "splines": the same, with a spline basis for each number.
    - "ordinal": raw numbers with their blanks, and category codes, for trees.
    - "dense": like "onehot" but never sparse, for methods that measure distances.
    """

    def __init__(self, style: Style = "onehot", schema: Schema | None = None) -> None:
        """`schema` is set by the project. Without it, column types follow from the dtypes."""
        self.style, self.schema = style, schema

    @property
    def checked_style(self) -> Style:
        """The style, if it is one."""
        if self.style not in get_args(Style):
            styles = listed(get_args(Style), word="or")
            raise InputError(f'TableEncoder has no style "{self.style}". Give it {styles}.')
        return self.style

    def fit(self, rows: pl.DataFrame, y: object = None) -> Self:
        """Learn the categories, and how to fill and scale the numbers."""
        schema = self.schema or Schema({}, table.encoder)
        columns = {c.name: schema.columns.get(c.name) or as_feature(c)[1] for c in rows}
        self.encoder_ = schema.make_encoder(columns, self.checked_style).fit(rows)
        return self

    def transform(self, rows: pl.DataFrame) -> Any:
        """Encode rows. A category that `fit` did not see counts as unknown."""
        return self.encoder_.transform(rows)

    def get_feature_names_out(self, input_features: object = None) -> Any:
        """A name for each column of the matrix."""
        return np.array(self.encoder_.names, dtype=object)


def bind_encoders(estimator: Any, data: Data) -> bool:
    """Tell each TableEncoder in an estimator of the columns. Returns whether it takes a frame."""
    parts = [estimator, *estimator.get_params(deep=True).values()]
    encoders = [part for part in parts if isinstance(part, TableEncoder)]
    columns = {n: data.columns[name] for name, own in data.own_names.items() for n in (name, own)}
    for encoder in encoders:
        encoder.schema = Schema(columns, data.make_encoder)
    first = estimator[0] if isinstance(estimator, Pipeline) else None
    return bool(encoders) or isinstance(first, ColumnTransformer)
