"""What the HTML report says of the whole thread, gathered as the rows go by."""

import heapq
from collections import Counter
from dataclasses import dataclass, field

from narrator.transcripts.reports.wording import UNNAMED
from narrator.transcripts.rows import Row

BEST_STUNTS = 6
_PERIODS = 24


@dataclass
class Player:
    name: str
    number: int
    posts: int = 0
    words: int = 0
    actions: Counter[str] = field(default_factory=Counter)
    levels: list[tuple[int, int]] = field(default_factory=list)
    """For each action, its number among everyone's actions, and its stunt level."""
    last_post: int = 0

    @property
    def stunts(self) -> int:
        return sum(level >= 2 for _, level in self.levels)


@dataclass
class Statistics:
    players: dict[str, Player] = field(default_factory=dict)
    actions: Counter[str] = field(default_factory=Counter)
    files: dict[str, None] = field(default_factory=dict)
    posts: int = 0
    unsure: int = 0
    first_date: str | None = None
    last_date: str | None = None
    _best: list[tuple[tuple[int, ...], int, Row]] = field(default_factory=list)

    def add(self, row: Row, number: int) -> Player | None:
        """Counts the row that the report numbers `number`, and gives its player."""
        post, ruling = row.post, row.ruling
        self.files[post.file] = None
        if row.role != "bot":
            self.posts += 1
            self.first_date, self.last_date = self.first_date or post.date, post.date or self.last_date
        if row.role != "player":
            return None
        name = post.author or UNNAMED
        player = self.players.setdefault(name, Player(name, len(self.players)))
        player.posts, player.last_post = player.posts + 1, self.posts
        player.words += len(post.text.split())
        self.unsure += bool(ruling and ruling.unsure)
        if ruling and ruling.action != "none":
            stunt = ruling.stunt
            player.levels.append((self.actions.total(), stunt.level))
            player.actions[ruling.label] += 1
            self.actions[ruling.label] += 1
            if stunt.earned and stunt.feasibility != "impossible":
                merit = (stunt.level, -len(stunt.warnings), stunt.feasibility == "cinematic", len(stunt.props))
                keep = heapq.heappush if len(self._best) < BEST_STUNTS else heapq.heappushpop
                keep(self._best, (merit, -number, row))
        return player

    @property
    def best(self) -> list[tuple[int, Row]]:
        """The best stunts that were no repeats, with their numbers."""
        return [(-number, row) for _, number, row in sorted(self._best, reverse=True)]

    @property
    def by_spotlight(self) -> list[Player]:
        """Whoever has acted least comes first."""
        return sorted(self.players.values(), key=lambda player: (len(player.levels), player.posts, player.words))

    def over_time(self, player: Player) -> list[float | None]:
        """The player's mean stunt level in each stretch of the thread; None where they did nothing."""
        total = self.actions.total()
        periods: list[list[int]] = [[] for _ in range(min(_PERIODS, total))]
        for at, level in player.levels:
            periods[at * len(periods) // total].append(level)
        return [sum(levels) / len(levels) if levels else None for levels in periods]
