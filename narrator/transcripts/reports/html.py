"""One page that needs no network. Every post is in it as HTML; its script only chooses which to show."""

import base64
import hashlib
import re
import tempfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import PurePath
from typing import Any, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from narrator.transcripts.reports import wording
from narrator.transcripts.reports.highlights import stretches
from narrator.transcripts.reports.statistics import Statistics
from narrator.transcripts.rows import Row
from narrator.transcripts.summary import counted


def write(rows: Iterable[Row], out: TextIO) -> None:
    templates = _templates()
    macros: Any = templates.get_template("post.html").module
    statistics = Statistics()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as thread:  # the charts stand above the posts they count
        for number, row in enumerate(rows, 1):
            thread.write(macros.post(row, number, statistics.add(row, number)) + "\n")
        thread.seek(0)
        style, script = (
            files(__package__).joinpath("page", name).read_text("utf-8") for name in ("page.css", "page.js")
        )
        script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        page = templates.get_template("page.html")
        out.writelines(
            page.generate(stats=statistics, thread=thread, style=style, script=script, script_hash=script_hash)
        )


def _title_of(file: str) -> str:
    """`toll-house.txt` gives "Toll house". An export's channel id and part number are left out."""
    title = re.sub(r"(?<=\w)[-_](?=[^\W\d])", " ", re.sub(r" \[(?:part )?\d+\]", "", PurePath(file).stem))
    return "Rulings" if file == "stdin" else title[:1].upper() + title[1:]


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("narrator.transcripts.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["wording"] = wording
    templates.filters |= {
        "stretches": stretches,
        "counted": counted,
        "grouped": "{:,}".format,
        "file_name": lambda file: PurePath(file).name,
        "title_of": _title_of,
        "short_date": wording.short_date,
    }
    return templates
