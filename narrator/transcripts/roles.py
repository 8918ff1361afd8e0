"""Who is the GM: whoever is named, whoever the transcript marks, or else whoever writes like one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from narrator.reading.voices import find_voices
from narrator.transcripts.names import name_key
from narrator.transcripts.post import Kind, Post, Sender
from narrator.transcripts.threads import Options, Thread

Role = Literal["player", "gm", "bot"]

_POSTS_TO_WEIGH = 200
_NARRATES_FROM = 0.35
_ASKS = re.compile(
    r"\b(?:what do you (?:all )?do|(?:roll|give me) (?:me )?(?:an? |for |your )?\w+(?: \w+)? (?:check|save|roll)"
    r"|roll (?:for )?initiative|you(?:'re| are) up|your (?:turn|move)|dc ?\d+)\b",
    re.IGNORECASE,
)
_YOU = re.compile(r"\byour?\b", re.IGNORECASE)
_ME = re.compile(r"\b(?:I|[Mm]y|[Ww]e)\b")
_OF_THE_WORLD = re.compile(r"\W*(?:The|An?|There|It|Two|Three|Four|Some\w*|Inside|Outside|Beyond|Above|Below|Ahead)\b")
_OF_ONESELF = re.compile(r"\W*(?:He|She|His|Her)\b")


def role_of(post: Post, thread: Thread) -> Role:
    if post.kind is not Kind.PROSE:
        return "bot"
    return "gm" if post.author in thread.gms else "player"


def goes_by(post: Post) -> set[str]:
    return {name_key(name) for name in (post.author, post.account) if name}


def find_gms(threads: Sequence[Thread], options: Options) -> None:
    """Fill in each thread's `gms`."""
    gms, players = ({name_key(name) for name in names} for names in (options.gms, options.players))
    for thread in threads:
        by_author: dict[str | None, list[Post]] = defaultdict(list)
        for post in thread.posts:
            if post.kind is Kind.PROSE:
                by_author[post.author].append(post)
        candidates = {}
        for author, posts in by_author.items():
            names = {name for post in {p.account: p for p in posts}.values() for name in goes_by(post)}
            if names & gms:
                thread.gms[author] = "named with --gm"
            elif not names & players:
                candidates[author] = posts
                if any(post.sender is Sender.GM for post in posts):
                    thread.gms[author] = "marked in the transcript"
        if options.infer_gm and len(by_author) > 1:
            _infer(thread, candidates, anyone=not (gms or thread.gms))


def _infer(thread: Thread, candidates: dict[str | None, list[Post]], *, anyone: bool) -> None:
    scores = {author: _narration(posts) for author, posts in candidates.items() if anyone or author is None}
    if scores.pop(None, 0) >= _NARRATES_FROM and len(candidates[None]) == 1:
        thread.gms[None] = "an opening with no name, which reads as narration"
    opener = next((post.author for post in thread.posts if post.kind is Kind.PROSE), None)
    if opener in scores:
        scores[opener] += 0.15
    # One post says less than twenty do.
    weighed = {
        author: score * len(candidates[author]) / (len(candidates[author]) + 1) for author, score in scores.items()
    }
    if weighed and scores[best := max(weighed, key=weighed.__getitem__)] >= _NARRATES_FROM:
        thread.gms[best] = "a guess from how they write; correct it with --gm or --no-gm"


def _narration(posts: Sequence[Post]) -> float:
    """Above 0 for someone who describes the world to "you", and below for someone who acts in it."""
    sample = posts[:: len(posts) // _POSTS_TO_WEIGH + 1]
    total = 0.0
    for post in sample:
        text = told = post.text[:2000]
        speech, asides = find_voices(text)
        for start, end in speech + asides:
            told = told[:start] + " " * (end - start) + told[end:]
        own_name = (post.author or "").casefold().split()[:1]
        acts = _ME.search(told) or _OF_ONESELF.match(told) or set(own_name) & set(re.findall(r"\w+", told.casefold()))
        total += (
            bool(_ASKS.search(told)) + 0.6 * (bool(_YOU.search(told)) + bool(_OF_THE_WORLD.match(told))) - bool(acts)
        )
    return total / len(sample)
