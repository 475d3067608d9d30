"""Telling a value that points to a person, and keeping it out of what is written down."""

import hashlib
import re

PATTERNS = {
    "email addresses": r"[\w.+-]+@[\w-]+\.[\w.]+",
    "social security numbers": r"\b\d{3}-\d\d-\d{4}\b",
    "phone numbers": r"\+\d[\d ().-]{8,16}\d|(\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b"
    r"|\b0\d{2,4} ?\d{3,4} ?\d{3,4}\b",
    "IP addresses": r"\b(\d{1,3}\.){3}\d{1,3}\b",
    "card or account numbers": r"\b[3-6]\d{3}([ -]?\d{4}){3}\b|\b[A-Z]{2}\d\d( ?[A-Z\d]{4}){3,7}",
    "street addresses": r"(?i:\b\d+ (\w+ ){1,3}(street|st|road|rd|avenue|ave|lane|drive|way)\b)",
}
PERSONAL = "|".join(f"(?:{pattern})" for pattern in PATTERNS.values())
ALIAS = "withheld-"


def alias(value: str) -> str:
    """What a committed file says in place of a personal value that an answer names.

    It is long enough to pick one of a column's values, and too short to search the world with.
    """
    if value.startswith(ALIAS):
        return value
    return ALIAS + hashlib.sha256(" ".join(value.casefold().split()).encode()).hexdigest()[:6]


def is_personal(value: str) -> bool:
    """Whether a value holds contact details or a personal number."""
    return bool(re.search(PERSONAL, value[:1_000]))


def withheld(classes: list[str]) -> list[str]:
    """Stand-ins for classes that may name people, which say only how many there are."""
    return [f"{ALIAS}{at + 1}" for at in range(len(classes))]
