"""What each stunt costs, and how large it may be."""

CAPS = {"advantage": 3, "gambit": 5, "stratagem": 3}
REVERSAL_VP = 2
REVERSAL_WILLPOWER = 1


def price(kind: str, size: int) -> int:
    """In Victory Points. Negating a Gambit or a Stratagem costs the same again."""
    return {"advantage": 2 * size, "gambit": size, "stratagem": 2 * size + 2}[kind]


def title(kind: str, size: int) -> str:
    return f"{kind.title()} {-size if kind == 'stratagem' else size:+}"
