"""Where the advisor's own files are, in a checkout or inside an installed wheel."""

from pathlib import Path

import advisor_starter

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "questionnaires").is_dir() else _PACKAGE.parent

QUESTIONNAIRES = _ROOT / "questionnaires"
EXAMPLES = QUESTIONNAIRES / "examples"
PROJECT_TEMPLATES = _ROOT / "templates" / "project"
STARTER = Path(advisor_starter.__file__).parent
