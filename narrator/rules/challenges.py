"""Challenges, which any system may use."""

from narrator.rules.events import Play
from narrator.rules.state import T


def progress(play: Play[T], name: str, amount: int | None) -> None:
    """Reduce a Challenge's points, or raise them by a negative amount. With no amount or no points, overcome it."""
    challenge = play.table.challenges[name]
    if challenge.cp is None:
        challenge.overcome = amount is None or amount >= 0
    else:
        challenge.cp = 0 if amount is None else min(9999, max(0, challenge.cp - amount))
    if challenge.out:
        play.tell("challenge", f"{name} is overcome.", public=True)
    else:
        news = "no progress" if not amount else "progress" if amount > 0 else "it gets worse"
        play.tell(
            "challenge", f"{name}: {'open' if challenge.cp is None else f'{challenge.cp} CP left'}.", f"{name}: {news}."
        )
