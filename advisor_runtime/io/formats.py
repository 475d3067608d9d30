"""What a file really is, whatever its ending says, and its bytes from inside any archive."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from math import inf
from pathlib import Path, PurePosixPath
from typing import IO, Any

from advisor_runtime.utils.errors import InputError, UnclearError, listed

PACKED: dict[bytes, Callable[[Path], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
READ = {
    rb"PAR1": "Parquet",
    rb"ARROW1|FEA1": "Feather",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "workbook",
    rb"\$FL[23]": "SPSS",
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01": "Stata",
    rb"\0{12}\xc2\xea\x81\x60": "SAS",
    rb"HEADER RECORD\*+LIB": "SAS transport",
    rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[\[{\]])': "JSON",
}
DATABASES = {rb"SQLite format 3": "SQLite", rb"(?s).{8}DUCK": "DuckDB"}
REFUSED = {
    rb"%PDF": "a PDF document",
    rb"\{\\rtf": "a Rich Text document",
    rb"(?s)\0\x01\0\0Standard (Jet|ACE)": "an Access database",
    rb"RD[XA][23]\n|[XA]\n\0\0\0": "an R data file",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\x93NUMPY": "a NumPy array",
    rb"MATLAB \d": "a MATLAB file",
    rb"\x89HDF": "an HDF5 file",
    rb"CDF[\x01\x02]": "a NetCDF file",
    rb"ORC[\0-\x1f]": "an ORC file",
    rb"Obj\x01": "an Avro file",
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb"Rar!": "a RAR archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb"(?s).{257}ustar[\0 ]": "a tar archive",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table)\b": "a web page (HTML)",
    rb"(\xef\xbb\xbf)?\s*<\?xml": "an XML document",
    rb"(?im)^@relation\b": "an ARFF file",
}
OFFICE = {"word/": "a Word document", "ppt/": "a PowerPoint deck", "Index/": "a Numbers workbook"}
BY_ENDING = {".json": "JSON", ".jsonl": "JSON", ".ndjson": "JSON", ".por": "SPSS portable"}
READABLE = "CSV, Excel, Parquet, Feather, JSON, SPSS, Stata or SAS"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
MAX_CHAOS = 0.4  # Cyrillic, Greek or Chinese that is read as cp1252 scores higher
ENCODING_BYTES = 2**23


def open_bytes(path: Path) -> IO[bytes]:
    """Open a file, or the one that it holds in compressed form."""
    with path.open("rb") as file:
        head = file.read(8)
    for signature, unpack in PACKED.items():
        if re.match(signature, head):
            packed: IO[bytes] = unpack(path)
            return packed
    if head.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(path) as archive:
            if name := _only_member(path, archive):
                return archive.open(name)
    return path.open("rb")


def is_packed(path: Path) -> bool:
    """Whether a file's bytes must be unpacked before they are read."""
    with open_bytes(path) as file:
        return not isinstance(file, io.BufferedReader)


def _only_member(path: Path, archive: zipfile.ZipFile) -> str | None:
    """The table in a zip archive; None for a workbook, which is such an archive too."""
    names = archive.namelist()
    for folder, what in OFFICE.items():
        if any(name.startswith(folder) and name.endswith((".xml", ".iwa")) for name in names):
            raise _refusal(path, what)
    if "[Content_Types].xml" in names or "mimetype" in names:
        return None
    litter = r"(?i)/$|(^|/)(\.|__|readme|licen[sc]e)"
    if len(tables := [name for name in names if not re.search(litter, name)]) != 1:
        held = listed((PurePosixPath(name).name for name in tables), 5) or "no table"
        raise InputError(f"{path} is a zip archive of {held}. Unpack it, and name the table.")
    if archive.getinfo(tables[0]).flag_bits & 1:
        raise InputError(f"{path} has a password. Unpack it, and name the table.")
    return tables[0]


def format_of(path: Path) -> str:
    """Name a file's format from its first bytes, or refuse it by its real name."""
    with open_bytes(path) as file:
        head = file.read(512)
    for signature, name in READ.items():
        if re.match(signature, head):
            return name
    for signature, name in DATABASES.items():
        if re.match(signature, head):
            raise InputError(
                f"{path} is a {name} database, and one table is needed here. Export the table as "
                f"{READABLE}, or give the database, unpacked, as `data` for raw records."
            )
    for signature, what in REFUSED.items():
        if re.match(signature, head):
            raise _refusal(path, what)
    return next((BY_ENDING[end] for end in path.suffixes[-2:] if end in BY_ENDING), "text")


def _refusal(path: Path, what: str) -> InputError:
    return InputError(f"{path} is {what}, which is not read. Export the table as {READABLE}.")


def encoding_of(path: Path, stated: str | None) -> str:
    """The text encoding: as stated, or else the one of Excel's three that the file is in."""
    if stated:
        return stated
    with open_bytes(path) as file:
        head = file.read(ENCODING_BYTES)
        head += file.readline(ENCODING_BYTES).removesuffix(b"\n")  # so that no character is cut
    if head.isascii() and b"\0" not in head:  # nothing to recognise, so spare the import
        return "utf-8"
    from charset_normalizer import from_bytes

    found = from_bytes(head, threshold=inf, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    # Bytes that decode as Unicode are Unicode, however untidy. Nearly any bytes decode as cp1252.
    best = min(found, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None or (best.encoding == "cp1252" and best.chaos > MAX_CHAOS):
        raise unknown_encoding(path)
    return best.encoding.replace("_", "-")


def unknown_encoding(path: Path) -> UnclearError:
    """The error for bytes that are no text as they were read."""
    return UnclearError(
        f"{path} is not text in the expected encoding. Excel on Windows saves cp1252 in the West, "
        "and elsewhere cp1250, cp1251, gbk, shift_jis or the like.",
        "encoding",
    )
