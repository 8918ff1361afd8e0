"""The escalation die."""

from narrator.rules.events import Play
from narrator.rules.names import choose
from narrator.rules.thirteenth_age.sheets import AgeTable

HIGHEST = 6


def turn_to(play: Play[AgeTable], value: int) -> None:
    changed, play.table.escalation, play.table.stalled = value != play.table.escalation, value, False
    if changed:
        play.tell("escalation", f"The escalation die {f'shows {value}' if value else 'resets'}.", public=True)


def end_round(play: Play[AgeTable]) -> None:
    """It rises each round, stalls while the players avoid the fight, and resets once the fight stops."""
    table = play.table
    if table.npcs and all(foe.out for foe in table.npcs.values()):
        turn_to(play, 0)
    else:
        turn_to(play, table.escalation if table.stalled else min(HIGHEST, table.escalation + 1))


def set_by_hand(play: Play[AgeTable], argument: str) -> None:
    word = choose(argument, ["stall", "reset", *map(str, range(HIGHEST + 1))], "setting")
    if word != "stall":
        play.table.escalation = 0 if word == "reset" else int(word)
    play.table.stalled = word == "stall"
    stays = ", and will not rise at the end of this round" * play.table.stalled
    play.tell("escalation", f"The escalation die shows {play.table.escalation}{stays}.", public=True)
