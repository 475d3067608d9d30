"""The report: one HTML page that needs no network and runs no script."""

import re
from html import escape

from advisor_runtime.metrics.metric import Score
from advisor_runtime.utils.markdown import SETTING

from .plots import svg
from .result import Grid, Plot, Section

SAMPLE_WARNING = (
    "Trained on made-up sample data. These results show that the project runs, and say nothing "
    "about your problem."
)
WITHHELD = "Real pictures are left out here, since the data is about people (`personal_data`)."
RANGES = "A range in brackets is a 95% interval: the true value very likely lies within it."
STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; color: #1d232a; background: #fff;
  max-width: 48rem; margin: 2.5rem auto; padding: 0 1.2rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: .2rem }
h2 { font-size: 1.2rem; margin-top: 2.4rem; border-bottom: 1px solid #dde1e6 }
.about, figcaption, summary { color: #56606b; font-size: .92rem; white-space: pre-line }
.verdict, .sample { padding: .2rem 1.1rem; border-left: 4px solid #1f5fa8; background: #f1f5fa }
.verdict p:first-child { font-size: 1.12rem; font-weight: 600 }
.sample { padding: .7rem 1.1rem; border-color: #c8571b; background: #fcf1e9 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; margin: 1rem 0; font-size: .92rem;
  font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .35rem .6rem;
  border-bottom: 1px solid #e6e9ed }
.score { white-space: nowrap }
figure { margin: 1.2rem 0 }
svg { width: 100%; height: auto }
"""


def page(title: str, about: str, verdict: list[str], sections: list[Section], sample: bool) -> str:
    """Lay out the verdict, then each section."""
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{STYLE}</style></head><body>",
        f'<h1>{escape(title)}</h1><p class="about">{escape(about)}</p>',
        f'<p class="sample">{SAMPLE_WARNING}</p>' if sample else "",
        f'<div class="verdict">{"".join(map(_block, verdict))}</div>',
        f'<p class="about">{RANGES}</p>' if re.search(r"\d \(\S+ to ", " ".join(verdict)) else "",
    ]
    for section in sections:
        parts += [f"<h2>{escape(section.title)}</h2>", *map(_block, section.blocks)]
    return "\n".join([*parts, "</body></html>\n"])


def without_private(section: Section) -> Section:
    """Put the reason in place of the plots that show real examples."""
    kept = [block for block in section.blocks if not (isinstance(block, Plot) and block.private)]
    return (
        section if len(kept) == len(section.blocks) else Section(section.title, [*kept, WITHHELD])
    )


def _block(block: str | Grid | Plot) -> str:
    if isinstance(block, Plot):
        caption = f"<figcaption>{escape(block.caption)}</figcaption>"
        return f"<figure{_named(block)}>{svg(block)}{caption}</figure>"
    if isinstance(block, Grid):
        head = "".join(f"<th>{escape(cell)}</th>" for cell in block.header)
        rows = ("".join(map(_cell, row)) for row in block.rows)
        body = "".join(f"<tr>{row}</tr>" for row in [head, *rows])
        table = f'<div class="scroll"><table{_named(block)}>{body}</table></div>'
        summary = f"<summary>{escape(block.folded)}</summary>"
        return f"<details>{summary}{table}</details>" if block.folded else table
    return f"<p>{_text(block)}</p>"


def _named(block: Grid | Plot) -> str:
    return f' data-name="{escape(block.name)}"' if block.name else ""


def _cell(cell: object) -> str:
    whole = ' class="score"' if isinstance(cell, Score) else ""
    return f"<td{whole}>{_text(cell)}</td>"


def _text(text: object) -> str:
    return re.sub(f"`({SETTING})`", r"<code>\1</code>", escape(str(text)))
