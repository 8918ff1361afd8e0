"""Account for every post: what was read, ruled on and skipped, and who was taken for whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from narrator.rules.names import suggestion
from narrator.transcripts.names import name_key
from narrator.transcripts.post import Sender
from narrator.transcripts.roles import goes_by
from narrator.transcripts.rows import Row
from narrator.transcripts.threads import Options, Shelf

_MOST_NAMED = 8


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_NAMED]) + (
        f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    )


@dataclass
class Tally:
    read: int = 0
    ruled: int = 0
    unsure: int = 0
    by_gms: int = 0
    skipped: Counter[str] = field(default_factory=Counter)

    def add(self, row: Row) -> None:
        self.read += 1
        if row.skipped:
            self.skipped[row.skipped] += 1
        elif row.ruling:
            self.ruled += 1
            self.unsure += row.ruling.unsure
        else:
            self.by_gms += 1


def summarise(shelf: Shelf, tally: Tally, options: Options) -> Iterator[str]:
    sources = _listed(f"{thread.name} ({thread.format})" for thread in shelf.threads)
    yield f"Read {counted(tally.read, 'post')} from {sources}."
    ruled = f"{tally.ruled:,} ({tally.unsure:,} unsure)"
    yield f"Ruled on {ruled}; {tally.by_gms:,} by the GM; skipped {tally.skipped.total():,}."
    for reason, count in tally.skipped.most_common():
        yield f"  {count:,} skipped: {reason}"
    yield from _who(shelf, options)
    if undated := sum(thread.undated for thread in shelf.threads):
        yield f"--since kept {counted(undated, 'post')} with no full date."
    if shelf.passed_over:
        yield f"Passed over, as not named like transcripts: {_listed(map(str, shelf.passed_over))}."


def _who(shelf: Shelf, options: Options) -> Iterator[str]:
    by_reason = defaultdict(list)
    for thread in shelf.threads:
        for name, reason in thread.gms.items():
            by_reason[reason].append(name or "unnamed")
    for reason, names in by_reason.items():
        yield f"GM: {_listed(names)} ({reason})."
    without = [thread.name for thread in shelf.threads if not thread.gms and any(post.author for post in thread.posts)]
    if without and options.infer_gm:
        yield f"No GM found in {_listed(without)}. Name one with --gm."
    people = {(p.author, p.account, p.sender): p for thread in shelf.threads for p in thread.posts}.values()
    if bots := [post.author for post in people if post.author and post.sender is Sender.TOOL]:
        yield f"Bots: {_listed(bots)} (correct it with --player)."
    known = {name for post in people for name in goes_by(post)}
    authors = {post.author: None for post in people if post.author}
    for option, given in (("--gm", options.gms), ("--player", options.players)):
        for name in given:
            if name_key(name) not in known:
                hint = suggestion(name, authors) or (f" The authors are {_listed(authors)}." if authors else "")
                yield f"{option} {name}: nobody of that name posted.{hint}"
