"""Hide markup that carries no meaning, without moving any other character."""

import re

_TAGS = "b|i|u|s|em|strong|colou?r|size|font|span|div|p|br|url|img|center|smaller|bigger|blue|red|green|orange"
_NOISE = re.compile(
    rf"\[/?(?:{_TAGS})(?:=[^\]\n]{{0,80}})?\]"
    rf"|</?(?:{_TAGS})(?:\s[^<>\n]{{0,80}})?/?>"
    r"|https?://\S+|<a?:\w+:\d+>|<[@#][!&]?\d+>"
    r"|\x1b\[[0-9;?]*[A-Za-z]"
    r"|[*_~`|]",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("“”„«»‘’–—", '"""""\'\'--')


def blank_markup(text: str) -> str:
    """`text` with styling, links and mentions turned to spaces and with plain quotes. Offsets still hold."""
    return _NOISE.sub(lambda found: " " * len(found[0]), text).translate(_PLAIN)
