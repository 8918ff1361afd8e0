"""The outcomes so far, as text to paste back to the players."""

import re
from collections.abc import Sequence

from narrator.table.journal import Record

STYLES = ("discord", "bbcode", "plain")
_BREAK = "\u200b"  # a zero-width space: it breaks a mention or a tag and does not show


def _escaped(text: str, style: str) -> str:
    text = " ".join(text.split()).replace("@", "@" + _BREAK)
    if style == "discord":
        return re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", text)
    return text.replace("[", "[" + _BREAK) if style == "bbcode" else text


def compose(steps: Sequence[Record], style: str) -> str:
    """Only what events have marked as public goes in, so a foe's numbers stay with the GM."""
    bold, quote = {
        "discord": ("**{}**", "> {}"),
        "bbcode": ("[b]{}[/b]", "[quote]{}[/quote]"),
        "plain": ("{}", '"{}"'),
    }[style]
    blocks = []
    for step in steps:
        lines = [_escaped(event["public"], style) for event in step["events"] if event["public"]]
        if lines and (ruling := step.get("ruling")) and not step.get("by_foe"):
            said = ruling["text"] if len(ruling["text"]) <= 140 else ruling["text"][:137] + "..."
            lines[:0] = [bold.format(_escaped(ruling["actor"], style))] if ruling["actor"] else []
            lines.insert(bool(ruling["actor"]), quote.format(_escaped(said, style)))
        blocks += ["\n".join(lines)] if lines else []
    return "\n\n".join(blocks)
