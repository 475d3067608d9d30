"""Where the advisor's own files are, in a checkout or inside an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
INSTALLED = (PACKAGE / "questionnaires").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent

QUESTIONNAIRES = ROOT / "questionnaires"
EXAMPLES = QUESTIONNAIRES / "examples"
PROJECT_TEMPLATES = ROOT / "templates" / "project"
SKELETONS = ROOT / "templates" / "skeletons"
