"""Additive feature attribution, and how it is carried through links and calibration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.special import expit, logit, softmax

from advisor_runtime.utils.arrays import Floats

FLOOR = 1e-15  # keeps the link of a prediction of 0 or 1 finite
NUDGE = 1e-6  # of a base, where a row lies too near it for a slope between the two
Curve = Callable[[Floats], Floats]


def _logit(p: Floats) -> Floats:
    return np.asarray(logit(p.clip(FLOOR, 1 - FLOOR)))


def _log(mean: Floats) -> Floats:
    return np.asarray(np.log(mean.clip(FLOOR)))


def _centred(values: Floats) -> Floats:
    return np.asarray(values - values.mean(axis=-1, keepdims=True))


@dataclass(frozen=True)
class Link:
    """A scale on which contributions add up. `of` leads there from a prediction, `mean` back."""

    name: str
    of: Curve
    mean: Curve


IDENTITY = Link("identity", np.asarray, np.asarray)
LOGIT = Link("logit", _logit, expit)
LOG = Link("log", _log, np.exp)
SOFTMAX = Link("centred log", lambda p: _centred(_log(p)), lambda z: softmax(z, axis=-1))


@dataclass(frozen=True)
class Attribution:
    """For each row and output, `base` plus the parts of all columns is the prediction on `link`."""

    parts: Floats  # row, column, output
    base: Floats  # output
    link: Link = IDENTITY

    @classmethod
    def side_by_side(cls, some: Sequence["Attribution"]) -> "Attribution":
        """The outputs of several models, on the link of the first."""
        some = [each.on(some[0].link) for each in some]
        parts = np.concatenate([each.parts for each in some], axis=2)
        return cls(parts, np.concatenate([each.base for each in some]), some[0].link)

    @property
    def total(self) -> Floats:
        """What each row's contributions add up to."""
        return np.asarray(self.base + self.parts.sum(axis=1))

    def mixed(self, weights: Floats) -> "Attribution":
        """One output: a weighted sum of these."""
        return replace(self, parts=self.parts @ weights[:, None], base=self.base @ weights[:, None])

    def on(self, link: Link | None) -> "Attribution":
        """The same predictions on another scale."""
        if link is None or link == self.link:
            return self
        plain = self._plain()
        if link != SOFTMAX:
            return plain if link == IDENTITY else plain.through(link.of, link)
        logs = plain.through(_log, link)
        return Attribution(_centred(logs.parts), _centred(logs.base), link)

    def _plain(self) -> "Attribution":
        if self.link == IDENTITY:
            return self
        if self.link != SOFTMAX:
            return self.through(self.link.mean, IDENTITY)
        # With the logarithmic means of the two probabilities as slopes, the chain rule is exact.
        base = SOFTMAX.mean(self.base)
        slopes = _secant(np.exp, _log(SOFTMAX.mean(self.total)), _log(base))[:, None]
        shift = (self.parts * slopes).sum(axis=2, keepdims=True) / slopes.sum(axis=2, keepdims=True)
        return Attribution(slopes * (self.parts - shift), base)

    def through(self, curve: Curve, link: Link) -> "Attribution":
        """The rescale rule: a rising curve stretches all the parts of a row alike."""
        slopes = _secant(curve, self.total, self.base)
        return Attribution(self.parts * slopes[:, None], curve(self.base[None])[0], link)

    def adjusted(self, adjust: Curve) -> "Attribution":
        """After a calibration, which is a function of the predictions as a model gives them."""
        link, single = self.link, len(self.base) == 1

        def curve(values: Floats) -> Floats:
            predicted = link.mean(values)
            return link.of(adjust(predicted[:, 0])[:, None] if single else adjust(predicted))

        if link != SOFTMAX:
            return self.through(curve, link)
        total, base = curve(self.total), curve(self.base[None])[0]
        before = self.total - self.base
        slope = ((total - base) * before).sum(axis=1) / (before**2).sum(axis=1).clip(FLOOR)
        return Attribution(self.parts * slope[:, None, None], base, link).settled(total)

    def settled(self, total: Floats) -> "Attribution":
        """Share out, by size, what a cap on the predictions has added or taken."""
        sizes = np.abs(self.parts)
        share = (total - self.total) / sizes.sum(axis=1).clip(FLOOR)
        return replace(self, parts=self.parts + sizes * share[:, None])


Attributor = Callable[[pl.DataFrame], Attribution]


def _secant(curve: Curve, values: Floats, base: Floats) -> Floats:
    """The slope from a base to each value.

    >>> _secant(np.square, np.array([[3.0], [1.0]]), np.ones(1)).round(3).tolist()
    [[4.0], [2.0]]
    """
    nudge = NUDGE * np.abs(base).clip(1e-3)
    values = np.where(np.abs(values - base) < nudge, base + nudge, values)
    return np.asarray((curve(values) - curve(base[None])) / (values - base))
