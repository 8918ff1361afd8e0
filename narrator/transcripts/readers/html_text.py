"""Shared by the HTML formats. A page is parsed a message at a time, as a whole one would take gigabytes."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from narrator.transcripts.limits import MAX_NESTING, too_deep
from narrator.transcripts.source import Source

_PAGE = re.compile(r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|div|script|style|title|link)[\s>])", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*+)", re.IGNORECASE)
_NEVER_CLOSED = frozenset({"br", "img", "hr", "input", "meta", "link", "source", "wbr", "p", "li", "td", "tr", "path"})
_WRAPPERS = {"em": "*", "i": "*", "strong": "**", "b": "**"}
_BLOCKS = frozenset({"div", "p", "li", "tr", "caption", "blockquote"})


def is_html(source: Source) -> bool:
    return bool(_PAGE.match(source.opening))


def fragments(text: str, start: re.Pattern[str]) -> Iterator[tuple[int, LexborNode]]:
    """The page cut at each match of `start`: each piece's line, and its tree."""
    line, counted = 1, 0
    for begin, end in pairwise(chain((found.start() for found in start.finditer(text)), [len(text)])):
        line, counted = line + text.count("\n", counted, begin), begin
        piece = text[begin:end].partition("<script")[0]
        depth = 0
        for tag in _TAG.finditer(piece):
            if tag[2].lower() not in _NEVER_CLOSED:
                depth = max(0, depth + (-1 if tag[1] else 1))
            if depth > MAX_NESTING:
                raise too_deep("the HTML is", line)
        if body := LexborHTMLParser(piece).body:
            yield line, body


def classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def words(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def remove(node: LexborNode, selector: str) -> None:
    while found := node.css_first(selector):
        found.decompose()


def prose(node: LexborNode, depth: int = 0) -> str:
    """The text as it was typed, with emphasis, spoilers and quotations as Markdown."""
    if depth > 2 * MAX_NESTING:
        raise too_deep("the HTML is", None)
    pieces = []
    for child in node.iter(include_text=True):
        if child.tag == "-text":
            pieces.append(child.text_content or "")
        elif child.tag == "br":
            pieces.append("\n")
        elif child.tag == "img":
            pieces.append(child.attributes.get("alt") or "")
        elif child.tag and child.tag[0].isalpha() and (inner := prose(child, depth + 1)):
            pieces.append(_marked(child, inner))
    return "".join(pieces)


def _marked(node: LexborNode, inner: str) -> str:
    kinds = {name.removeprefix("chatlog__markdown-") for name in classes(node)}
    if "quote" in kinds or node.tag == "blockquote":
        return "".join(f"\n> {line}" for line in inner.strip().split("\n")) + "\n"
    if kinds & {"spoiler", "spoiler-text"}:
        return f"||{inner}||"
    if node.tag in _BLOCKS:
        return inner if inner.endswith("\n") else f"{inner}\n"
    mark = _WRAPPERS.get(node.tag or "", "")
    return f"{mark}{inner}{mark}"
