"""Recognise rolls, commands to bots, and the bots themselves."""

import re

_DIE = re.compile(r"(?<![a-z])\d{0,3}d(?:\d{1,3}|f\b|%)(?:[a-z]{1,2}\d{0,2}\b)?", re.IGNORECASE)
_COMMAND = re.compile(r"![a-z]|/(?:r|roll|gr|gmroll|br|sr|pr)\b|[$?.;+]r(?:oll)? {1,9}\d{0,3}d\d|t(?:ul)?![a-z]", re.I)
_PHRASE = re.compile(r"\s-phrase\s{1,9}[\"“]([^\"”]{1,2000})[\"”]")
_RESULT = re.compile(r"(?:result|total|damage|to hit)\W{0,4}:\W{0,5}\d|.{0,80}(?::game_die:|🎲)\W*$", re.IGNORECASE)
_ROLLED = re.compile(r"(?:\S{1,40} ){0,3}(?:rolls|rolled|rolling|roll)\b\W{0,4}\d{0,3}d\d", re.IGNORECASE)
_LABELLED = re.compile(r"[\w ,'()]{1,40}: {0,9}\d{0,3}d\d.{0,120}[=⇒→]")
_ANNOUNCED = re.compile(r".{1,60} (?:makes an? .{1,40} (?:check|save)|attacks with .{1,60}|casts .{1,60})!", re.I)
_ARITHMETIC = re.compile(r"[\d\s()\[\]+\-*/=,`]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_KNOWN_BOT = re.compile(
    r"avrae|tupperbox|pluralkit|mee6|dyno|carl-bot|rollem|rpg ?sage|dice ?(?:maiden|parser|golem|roller|bot|serv)"
    r"|roll ?bot|(?:chan|nick|game|rpg)serv",
    re.IGNORECASE,
)
_BOT_LIKE = re.compile(r"(?:bot|dice|roller)[\W\d_]*$|^dice", re.IGNORECASE)


def _is_roll(line: str) -> bool:
    if len(line) > 400:
        return False
    if not _DIE.search(line) and not _RESULT.match(line):
        return False
    words = _WORD.findall(_DIE.sub("", line))
    if _RESULT.match(line):
        return len(words) <= 4
    announced = _ROLLED.match(line) and not line.startswith("I ")
    return bool(not words or _LABELLED.match(line) or (len(words) <= 5 and (announced or _DIE.match(line))))


def without_dice(text: str) -> str:
    """The prose of a post: what is left without its lines of rolls and commands."""
    kept, rolled = [], False
    for line in text.split("\n"):
        bare = line.strip().lstrip("*`")
        if _COMMAND.match(bare):
            kept += _PHRASE.findall(bare)
        elif _is_roll(bare):
            rolled = True
        else:
            kept.append(line)
    if rolled:
        kept = [line for line in kept if not (line.strip() and _ARITHMETIC.fullmatch(line))]
    return "\n".join(kept).strip()


def sounds_like_a_bot(text: str) -> bool:
    """Whether a message from an account marked as a bot is a tool's, and no character's."""
    prose = without_dice(text)
    return not prose or (prose != text.strip() and bool(_ANNOUNCED.match(prose) or len(prose) < len(text) / 2))


def is_known_bot(name: str) -> bool:
    return bool(_KNOWN_BOT.fullmatch(name))


def is_named_like_a_bot(name: str) -> bool:
    return bool(_BOT_LIKE.search(name))
