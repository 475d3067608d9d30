"""Daylight saving time: recognising, in local times, where the clocks were changed."""

from collections.abc import Iterator

import polars as pl

# One zone for each set of local times at which clocks change. The offset from UTC plays no part.
ZONES = [
    *("Europe/Berlin", "Europe/London", "Europe/Helsinki", "Europe/Moscow", "Atlantic/Azores"),
    *("America/New_York", "America/Mexico_City", "America/Havana", "America/Nuuk"),
    *("America/Santiago", "America/Sao_Paulo", "America/Asuncion", "Australia/Sydney"),
    *("Pacific/Auckland", "Africa/Cairo", "Africa/Casablanca", "Asia/Jerusalem", "Asia/Beirut"),
    *("Asia/Amman", "Asia/Tehran"),
]


def clocks_went_back(times: pl.Series) -> bool:
    """Whether some zone's clocks showed every one of these times twice."""
    for zone in ZONES:
        first = times.dt.replace_time_zone(zone, ambiguous="earliest", non_existent="null")
        second = times.dt.replace_time_zone(zone, ambiguous="latest", non_existent="null")
        if (first != second).fill_null(False).all():
            return True
    return False


def in_each_zone(times: pl.Series) -> Iterator[pl.Series]:
    """Read local times in each zone where all of them exist."""
    for zone in ZONES:
        for ambiguous in ("earliest", "latest"):
            zoned = times.dt.replace_time_zone(zone, ambiguous=ambiguous, non_existent="null")
            if not zoned.has_nulls():
                yield zoned
