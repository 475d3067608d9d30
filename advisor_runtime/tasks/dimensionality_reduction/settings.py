"""The settings of dimensionality reduction."""

from pydantic import Field

from advisor_runtime import settings as core


class Settings(core.Settings):
    """`components` fixes how many are kept."""

    components: int | None = Field(None, ge=1)
    max_components: int = Field(50, ge=2)
    fit_rows: int = Field(20_000, ge=100)  # a larger file is sampled
