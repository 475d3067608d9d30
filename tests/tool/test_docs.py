"""The manual matches the product."""

import re
import runpy

import typer.main

from advisor.cli.app import app
from helpers import ROOT, advisor, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)


def test_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run python docs/generate.py"


def test_every_command_and_option_is_documented():
    for name, command in typer.main.get_command(app).commands.items():
        assert f"advisor {name}" in MANUAL
        for option in (p for p in command.params if p.opts[0].startswith("-")):
            assert any(flag in MANUAL for flag in option.opts), option.opts


def test_links_lead_somewhere_and_every_page_is_linked():
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    links = {
        page.parent / link
        for page, text in texts.items()
        for link in re.findall(r"\]\(([\w/.-]+)[#)]", text)
    }
    assert all(link.exists() for link in links)
    assert set(PAGES[1:]) <= links


def test_the_manuals_pack_works():
    write(
        "pack/acme.yaml",
        (ROOT / "docs/projects.md").read_text("utf-8").split("```yaml")[1].split("```")[0],
    )
    said = advisor(
        "advise",
        "--pack",
        "pack",
        "--json",
        labels="all",
        output="category",
        **{"acme.tier": "secret"},
    )
    assert "acme.export" in [risk["id"] for risk in said.json["risks"]]
