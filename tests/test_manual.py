"""The manual's examples work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from narrator import Narrator

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["judging.md", "reading.md"])
def test_the_python_examples_hold(page):
    code = block(page, "python")
    assert "assert " in code
    exec(code, {})


def test_the_table_file_and_the_lexicon_are_read(tmp_path):
    table, lexicon = tmp_path / "table.toml", tmp_path / "lexicon.toml"
    table.write_text(block("playing.md", "toml"))
    lexicon.write_text(block("teaching.md", "toml"))
    ruling = Narrator(table=table, lexicons=[lexicon]).judge("I use the quill", actor="hildy_88")
    assert (ruling.actor, ruling.action) == ("Hild", "recovery")


def test_the_sample_table_file_gives_odds():
    ruling = Narrator(table=ROOT / "transcripts" / "toll-house.toml").judge("I hack at the captain", actor="Bram")
    assert (ruling.target, ruling.difficulty.value) == ("Captain", 5)
    assert 0 < ruling.odds < 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
