"""The settings of anomaly detection."""

from typing import Literal

from pydantic import Field

from advisor_runtime import settings as core


class Settings(core.Settings):
    """Without `alert_budget`, labels set the threshold if there are enough, and otherwise 1%."""

    alert_budget: float | None = Field(None, gt=0, le=0.5)  # a share of ordinary rows
    min_recall: float | None = Field(None, gt=0, le=1)
    clean_until: str | None = None  # no anomalies up to this value of the `time` column
    detector: str = "blend"  # the candidate that ships; labels never choose it
    fit_rows: int = Field(50_000, ge=100)  # a larger file is sampled

    @property
    def rows_wanted(self) -> int:
        return self.fit_rows

    @property
    def sampling(self) -> Literal["labelled_first"]:
        """A few known anomalies must not be lost."""
        return "labelled_first"
