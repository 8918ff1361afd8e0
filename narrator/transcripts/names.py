"""Tell an author's name from a label or the start of a sentence, and compare names."""

import re
import unicodedata

_LABELS = re.compile(
    r"(?:ooc|oog|ic|out of character|notes?|n\.?b|p\.?s|edit|eta|tl;?dr|https?|hp|hit points|ac|dc|ds|xp|cp|thp|slots?"
    r"|(?:(?:bonus|free|move|standard|swift|full|quick|main) )?actions?|bonus|reaction|move(?:ment)?|attack|to hit"
    r"|damage|dmg|rolls?|result|total|init(?:iative)?|save|check|spells?|spell slots|status|conditions?|effects?"
    r"|target|inventory|perception|stealth|athletics|acrobatics|insight|persuasion|title|subject|topic|date|time"
    r"|location|players|cast|channel|guild|source|exported|generated|created|summary|recap|warning|plan"
    r"|later|meanwhile|first|then|next|finally|also"
    r"|(?:round|scene|session|chapter|part|act|turn|day|page|episode|step|option)(?: \w+)?)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w'’.\-\"“”&|@#]+")
_LINKS = frozenset({"the", "of", "de", "del", "di", "da", "du", "la", "le", "van", "von", "der", "al", "bin", "&", "|"})
_OPENERS = frozenset({"i", "i'm", "i'll", "we", "he", "she", "they", "you", "it", "my"})
_NOTE = re.compile(r" ?[(\[][^()\[\]]{1,40}[)\]]$")
_GM_MARK = re.compile(r" ?[(\[](?:GM|DM)[)\]] ?", re.IGNORECASE)
_GM_TITLE = re.compile(r"(?:the )?(?:gm|dm|game ?master|dungeon ?master|narrator|storyteller|referee)|[gd]m[ _-].+")


def is_name(text: str) -> bool:
    """Whether the words before a colon, or in a heading, could be who is posting."""
    if len(text) > 80:
        return False
    name = _NOTE.sub("", _GM_MARK.sub("", text)).strip()
    words = [word for word in name.split() if any(map(str.isalnum, word)) or word.isascii()]
    if not 0 < len(words) <= 5 or _LABELS.fullmatch(name) or words[0].lower() in _OPENERS or name[0] in "\"“'#-":
        return False
    if not all(_WORD.fullmatch(word) for word in words) or not any(map(str.isalpha, words[0])):
        return False
    return len(words) == 1 or all(not word[0].islower() or word in _LINKS for word in words)


def is_title(line: str) -> bool:
    """Whether a line above the first post is a heading, and no sentence of the story."""
    line = line.strip()
    if line.startswith("#") or _LABELS.fullmatch(line.partition(":")[0]):
        return True
    words = line.lower().split()
    return not words or (len(words) <= 12 and words[0] not in _OPENERS and line[-1] not in '.!?"”*)]')


def without_gm_mark(name: str) -> str:
    return _GM_MARK.sub(" ", name).strip() or name


def is_gm_title(name: str) -> bool:
    return bool(_GM_MARK.search(name) or _GM_TITLE.fullmatch(name.casefold()))


def name_key(name: str) -> str:
    """The same for every way of typing a name: any letter case, with or without accents, `@` or `#1234`."""
    bare = re.sub(r"#\d{4}$", "", without_gm_mark(name)).lstrip("@")
    return "".join(c for c in unicodedata.normalize("NFKD", bare.casefold()) if not unicodedata.combining(c))
