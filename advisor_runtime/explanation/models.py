"""Attribution for any fitted model: through its wrappers, down to what is inside them."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
import polars as pl

from advisor_runtime.model_selection.objective import Calibrated, EncodedModel
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.utils.arrays import Floats

from .attribution import IDENTITY, Attribution, Attributor, Link
from .background import Background
from .estimators import from_insides

AT_ONCE = 32_000  # rows, of the copies that a black box is given


@runtime_checkable
class Decomposable(Protocol):
    """A model that knows how its predictions split by column."""

    def attributor(self, against: "Against") -> Attributor: ...


@dataclass(frozen=True)
class Against:
    """The background, and the link of the task. With no link, a model keeps its own."""

    background: Background
    link: Link | None = None

    def attributor(self, model: Model) -> Attributor:
        """Prepare once what is the same for every row."""
        if isinstance(model, Decomposable):
            return model.attributor(self)
        if isinstance(model, Calibrated):
            inner = self.attributor(model.model)
            return lambda rows: inner(rows).on(self.link).adjusted(model.adjust)
        if isinstance(model, WeightedAverage):
            return self._average(model)
        if isinstance(model, EncodedModel) and (found := from_insides(model, self.background)):
            return found
        return self.black_box(model)

    def _average(self, model: WeightedAverage) -> Attributor:
        pairs = zip(model.models, model.weights, strict=True)
        members = [(self.attributor(member), weight) for member, weight in pairs if weight]

        def attribute(rows: pl.DataFrame) -> Attribution:
            found = [(member(rows).on(IDENTITY), weight) for member, weight in members]
            return Attribution(
                np.asarray(sum(weight * each.parts for each, weight in found)),
                np.asarray(sum(weight * each.base for each, weight in found)),
            )

        return attribute

    def black_box(self, model: Model) -> Attributor:
        """Shapley values from one order of the columns and its reverse, against the typical row.

        They are exact where no more than two columns interact, and always add up.
        """
        typical, names, link = self.background.typical, self.background.columns, self.link
        usual, count = model.predict(self.background.rows), len(names)
        # A prediction of exactly 0 or 1, as neighbours give, would swamp all others on its link.
        if link is None or np.isin(usual, [0, 1]).any():
            link = IDENTITY
        kept = [
            *(names[:at] for at in range(1, count + 1)),
            *(names[at:] for at in range(1, count)),
        ]

        def output(rows: pl.DataFrame) -> Floats:
            return link.of(model.predict(rows).reshape(len(rows), -1))

        base = output(typical)[0]

        def parts(rows: pl.DataFrame) -> Floats:
            plain = typical[np.zeros(len(rows), dtype=int)]
            copies = pl.concat(plain.with_columns(rows[name] for name in some) for some in kept)
            found = output(copies).reshape(len(kept), len(rows), -1)
            start = np.broadcast_to(base, found[:1].shape)
            forward = np.diff(found[:count], axis=0, prepend=start)
            backward = -np.diff(found[count - 1 :], axis=0, append=start)
            return np.asarray((forward + backward).transpose(1, 0, 2) / 2)

        def attribute(rows: pl.DataFrame) -> Attribution:
            slices = rows.iter_slices(max(1, AT_ONCE // len(kept)))
            return Attribution(np.concatenate([parts(some) for some in slices]), base, link)

        return attribute
