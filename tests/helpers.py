"""Drive the rules with hand-made readings and scripted dice, so that their tests need no model."""

import tomllib
from random import Random

import pytest

from narrator.reading.types import Reading, Span
from narrator.rules import referee, turns
from narrator.rules.case import PlainWords
from narrator.rules.declaration import Declaration, Overrules
from narrator.rules.dice import Dice, Refusal
from narrator.rules.events import Play, apply
from narrator.rules.ruling import Stunt
from narrator.table.tablefile import table_from


def span(text):
    return Span(text=text, start=0, end=len(text))


def declaration(actor, intent, text="", *, cinematic=False, level=0, overrules=None, **fields):
    """`fields` are those of a Reading; target, tool and trigger may be given as plain text."""
    for key in ("target", "tool", "trigger"):
        if isinstance(fields.get(key), str):
            fields[key] = span(fields[key])
    text = text or (fields["target"].text if fields.get("target") else "something")
    reading = Reading(text=text, intent=intent, intents={intent: 1.0}, level=level, **fields)
    stunt = Stunt(feasibility="cinematic" if cinematic else "reasonable", level=level, earned=level)
    return Declaration(
        reading=reading, actor=actor, stunt=stunt, conditions=reading.conditions, overrules=Overrules(**overrules or {})
    )


def refused(game, why, act):
    """The rule is explained and nothing changes."""
    before = game.table.model_copy(deep=True)
    with pytest.raises(Refusal, match=why):
        act()
    assert game.table == before


class Sitting:
    """A table from TOML. It changes only by folding the events that the rules give out, as a replay would."""

    def __init__(self, toml="", system=None, seed=0):
        self.system, self.table = table_from(tomllib.loads(toml), system, "test")
        self.rng = Random(seed)

    def run(self, change, *dice, insist=False):
        play = Play(self.table, Dice(self.rng, dice), insist=insist)
        change(play)
        events = play.finish()
        state = self.table.model_dump(mode="json")
        for event in events:
            apply(state, event.changes)
        self.table = self.system.table.model_validate(state)
        return events

    def rule(self, declared):
        return referee.rule(self.system, self.table, declared, PlainWords())

    def roll(self, declared, *dice, check=True, insist=False):
        return self.run(
            lambda play: referee.resolve(self.system, play, declared, PlainWords(), check=check), *dice, insist=insist
        )

    def move(self, name, argument="", *dice, insist=False):
        move = next(move for move in self.system.moves if move.name == name)
        return self.run(lambda play: move.run(play, argument), *dice, insist=insist)

    def init(self, *dice):
        return self.run(lambda play: turns.start_encounter(self.system, play), *dice)

    def next(self):
        return self.run(lambda play: turns.next_turn(self.system, play))

    def round(self):
        return self.run(lambda play: turns.next_round(self.system, play))
