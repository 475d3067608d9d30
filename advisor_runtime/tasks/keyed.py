"""Settings for approaches that learn from a few named columns, and from no others."""

from typing import Any

from advisor_runtime import settings as core


class Settings(core.Settings):
    """`keys` are the columns that say what a row is about."""

    @property
    def keys(self) -> list[str]:
        """Columns of names. They are read as text even where they look like numbers."""
        return []

    def model_post_init(self, _: Any) -> None:
        keys = set(map(core.name_key, self.keys))
        for name, column in self.columns.items():
            if core.name_key(name) in keys:
                self.columns[name] = core.Column(kind="category", cased=column.cased)

    @property
    def unused(self) -> list[str]:
        """The other columns, unless they are left out anyway."""
        taken = {*super().roles, *self.keys, *self.exclude, *self.left_out}
        return [name for name in self.columns if name not in taken]

    @property
    def roles(self) -> list[str]:
        # Counting the unused columns here keeps the reports from listing them as inputs.
        return [*super().roles, *self.keys, *self.unused]
