"""BBCode inside a post: styling goes, notes become ((asides)), and quotes, dice and private blocks come out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from narrator.transcripts.limits import MAX_NESTING, too_deep

_ASIDES = frozenset({"ooc", "spoiler", "spoilers"})
_PRIVATE = frozenset({"private", "note", "whisper", "pm"})
_DICE = frozenset({"dice", "roll", "rollv"})
_BLOCKS = _ASIDES | _PRIVATE | _DICE | {"quote", "img"}
_BLOCK_TAG = re.compile(rf"\[(/?)({'|'.join(sorted(_BLOCKS))})(?:([= ])([^\[\]\n]{{0,300}}))?\]", re.IGNORECASE)
_STYLES = "b|i|u|s|colou?r|size|font|url|center|left|right|indent|smaller|bigger|list|code|npc|fieldset|hr|roll\\d+"
_STYLING = re.compile(
    rf"\[/?(?:{_STYLES}|\*)(?:=[^\[\]\n]{{0,300}})?\]|</?(?:b|i|u|blue|red|green|purple|aqua)>", re.IGNORECASE
)
_ORANGE = re.compile(r"<(/?)orange>", re.IGNORECASE)
_PRIVATE_LINE = re.compile(r"\[(?:Private|Secret) to [^:\[\]\n]{1,200}:((?:[^\[\]]|\[[^\[\]]*+\])*+)\]?", re.IGNORECASE)


@dataclass
class Block:
    tag: str
    value: str = ""
    start: int = 0
    opener: str = ""
    parts: "list[str | Block]" = field(default_factory=list)
    end: int = 0
    """Where its closing tag starts, if it has one."""

    @property
    def closed(self) -> bool:
        return self.end > 0


@dataclass
class Body:
    """A post with its markup resolved."""

    text: str = ""
    private: list[str] = field(default_factory=list)
    quoted: bool = False
    rolled: bool = False


def parse(text: str, line: int | None = 1) -> Block:
    """The tree of block tags. A closing tag also ends whatever was left open inside it."""
    stack, at = [Block("")], 0
    for found in _BLOCK_TAG.finditer(text):
        closing, tag = found[1], found[2].lower()
        if found[3] == " " and "=" not in found[4]:  # an aside such as [roll for it]
            continue
        stack[-1].parts.append(text[at : found.start()])
        at = found.end()
        if not closing:
            block = Block(tag, found[4] or "", found.start(), found[0])
            stack[-1].parts.append(block)
            stack.append(block)
            if len(stack) > MAX_NESTING + 1:
                raise too_deep("tags are", line and line + text.count("\n", 0, at))
        elif any(block.tag == tag for block in stack):
            while (block := stack.pop()).tag != tag:
                pass
            block.end = found.start()
    stack[-1].parts.append(text[at:])
    return stack[0]


def flatten(block: Block) -> Body:
    body = Body()
    body.text = _joined(block, body)
    return body


def resolve(text: str, line: int | None) -> Body:
    if "[" not in text and "<" not in text:
        return Body(text)
    text = _ORANGE.sub(r"[\1ooc]", text)
    return flatten(parse(_PRIVATE_LINE.sub(r"[private=someone]\1[/private]", _STYLING.sub("", text)), line))


def _joined(block: Block, body: Body) -> str:
    return "".join(_pieces(block, body)).strip()


def _pieces(block: Block, body: Body) -> Iterator[str]:
    for part in block.parts:
        if isinstance(part, str):
            yield part
        elif part.tag in _PRIVATE and (part.closed or part.value or part.tag != "note"):
            body.private.append(_joined(part, body))
        elif not part.closed:
            yield part.opener
            yield from _pieces(part, body)
        elif part.tag in _ASIDES and (note := _joined(part, body)):
            yield note if note.startswith("((") and note.endswith("))") else f"(({note}))"
        else:
            body.quoted |= part.tag == "quote"
            body.rolled |= part.tag in _DICE
