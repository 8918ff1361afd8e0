"""The scene, as the GM's latest posts describe it."""

from collections import deque

from narrator.reading.types import MAX_CHARACTERS

_ALWAYS_KEPT = 4
_MOST_POSTS = 12
_ENOUGH_CHARACTERS = 3000


class RunningScene:
    """The last four posts, and up to twelve if they are short, so that "Roll for it" pushes no description out."""

    def __init__(self, opening: str = "") -> None:
        self._posts: deque[str] = deque(maxlen=_MOST_POSTS)
        self.add(opening)

    def add(self, prose: str) -> None:
        if prose := prose.strip():
            self._posts.append(prose[:MAX_CHARACTERS])
        while len(self.prose) > (MAX_CHARACTERS if len(self._posts) <= _ALWAYS_KEPT else _ENOUGH_CHARACTERS):
            self._posts.popleft()

    @property
    def prose(self) -> str:
        return "\n\n".join(self._posts)
