"""The reports, from hand-made rulings: what they show, and that a player's text stays text."""

import csv
import io
import json
import os
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from narrator.cli.batch_run import REPORTS
from narrator.reading.types import Span
from narrator.rules.ruling import Difficulty, Ruling, Stunt
from narrator.transcripts.post import Kind, Post
from narrator.transcripts.rows import Row

HOSTILE = '=1+1 <script>alert(1)</script><img src=x> [red]a[/red] | [b](https://x.example) `c` {{7*7}} "&amp;\n# d'


def ruled(author, text, action="attack", *, level=0, props=(), unsure=False, difficulty=None):
    ruling = Ruling(
        **{"text": text, "system": "coolname", "intent": action, "action": action, "label": action.title()},
        **{"confidence": 0.9, "unsure": unsure, "alternatives": (), "skill": "agility"},
        difficulty=difficulty or Difficulty.of(6, "tricky"),
        stunt=Stunt(level=level, earned=level, props=props),
        evidence=(Span(text=text[2:6], start=2, end=6),),
    )
    return Row(Post(author, text, 1, "2026-05-17", file="logs/mill.txt", position=1), "player", ruling)


ROWS = [
    Row(Post("Quill", "A millstone turns.", file="logs/mill.txt"), "gm"),
    ruled("Renée", "I kick the *heavy* hoist. ((Low))", level=2, props=("hoist",)),
    ruled("Renée", "I stab it.", unsure=True),
    ruled("Oskar", "I heal Tom.", "recovery"),
    Row(Post("Oskar", "!roll 1d6", kind=Kind.DICE, file="logs/mill.txt"), "bot", skipped=Kind.DICE.value),
]


def report(name, rows):
    out = io.StringIO()
    REPORTS[name](rows, out)
    return out.getvalue()


def texts(page, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(page).css(selector)]


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_of_nothing(name):
    report(name, [])


def test_json_lines():
    rows = [json.loads(line) for line in report("jsonl", ROWS).splitlines()]
    assert [row["ruling"] and row["ruling"]["action"] for row in rows] == [None, "attack", "attack", "recovery", None]
    assert rows[1].items() >= {"file": "logs/mill.txt", "position": 1, "date": "2026-05-17", "ooc": ["((Low))"]}.items()


def test_csv_has_columns_to_correct_and_no_formulas():
    (row,) = csv.DictReader(io.StringIO(report("csv", [ruled("@Oskar", HOSTILE, props=("-2+3",))])))
    assert (row["text"], row["author"], row["props"]) == (f"'{HOSTILE}", "'@Oskar", "'-2+3")
    wanted = ("system", "action", "difficulty", "correct_action", "correct_difficulty")
    assert [row[column] for column in wanted] == ["coolname", "attack", "6", "", ""]


def test_markdown_renders_as_the_text_that_was_posted():
    page = MarkdownIt().enable("table").render(report("md", [ruled(HOSTILE, HOSTILE)]))
    assert texts(page, "td")[2:4] == [HOSTILE.replace("\n", "")] * 2
    assert not texts(page, "td :not(br)")


def test_the_terminal_shows_markup_and_no_escape_codes():
    shown = report("table", [ruled("[red]Oskar", "I [bold]run[/bold] :smile: \x1b]0;title\x07\x1b[2J")])
    assert "[red]Oskar" in shown
    assert "I [bold]run[/bold] :smile:" in shown
    assert "\x1b" not in shown


def test_html_keeps_text_as_text_and_loads_nothing():
    page = report("html", [ruled(HOSTILE, HOSTILE, level=2, props=("<img src=x>",)), ruled("Oskar", "I run.")])
    assert LexborHTMLParser(page).css_first("article .text").text() == HOSTILE
    assert len(texts(page, "script")) == 1
    assert not texts(page, "[src], link, a:not([href^='#'])")


def test_html_highlights_and_sums_up():
    page = report("html", ROWS)
    marked = [texts(page, f"#p2 .{mark}") for mark in ("act", "prop", "em", "ooc")]
    assert marked == [["kick"], ["hoist"], ["heavy"], ["((Low))"]]
    assert texts(page, "#spotlight p")[0].startswith("Oskar has had the least spotlight: 1 of 3 actions")
    assert texts(page, "#best .text") == ["I kick the heavy hoist. ((Low))"]
    assert texts(page, "#mix .row b") == texts(page, "#levels .row b") == ["Renée", "Oskar"]
    assert "logs/" not in page


def test_html_keeps_a_foes_numbers_from_the_players():
    page = report("html", [ruled("Oskar", "I stab it.", difficulty=Difficulty.of(17, "Defense", from_table=True))])
    assert texts(page, ".chips") == ["Attack"]


DRIVER = """<iframe src="report.html" width="360" height="640"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, form = page.getElementById("filters"), seen = {};
  const posts = [...page.querySelectorAll("article")];
  const visible = () => posts.filter((post) => post.offsetHeight).map((post) => post.id);
  seen.first = visible().length;
  seen.fits = page.documentElement.scrollWidth <= 360;
  page.getElementById("later").click();
  seen.later = visible()[0];
  const choices = {player: "2", deed: "Recovery", stunt: "level [23]", words: "STAB", unsure: "on"};
  for (const [name, value] of Object.entries(choices)) {
    form.reset();
    Object.assign(form.elements[name], {value, checked: true}).dispatchEvent(new Event("input", {bubbles: true}));
    seen[name] = visible();
  }
  page.querySelector("#best a").click();
  seen.best = visible().includes("p152");
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_html_filters_and_pages_in_a_browser_the_size_of_a_phone(tmp_path):
    (tmp_path / "report.html").write_text(report("html", [ruled("Tom", "I wait" + "t" * 200)] * 150 + ROWS), "utf-8")
    (tmp_path / "driver.html").write_text(DRIVER)
    command = ["chromium", "--headless", "--disable-gpu", "--allow-file-access-from-files", "--dump-dom"]
    command += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command += [f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "driver.html").as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert json.loads(texts(done.stdout, "pre")[0]) == {
        **{"first": 100, "fits": True, "later": "p101", "best": True},
        **{"player": ["p154"], "deed": ["p154"], "stunt": ["p152"], "words": ["p153"], "unsure": ["p153"]},
    }
