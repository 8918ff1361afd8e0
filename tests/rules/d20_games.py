"""What the tests of the two d20 games share: a journalled game that needs no model, and counting rolls."""

from random import Random

from narrator.cli.repl.dispatch import answer_to
from narrator.rules import referee
from narrator.rules.case import PlainWords
from narrator.rules.dice import Dice
from narrator.rules.events import Play
from narrator.table import journal
from narrator.table.history import replay
from narrator.table.opening import open_game


def told(events):
    return " ".join(event.text for event in events)


def public(events):
    return " ".join(event.public for event in events)


def share(game, declared, happened, tries=400):
    """How often the real resolver, from this same table each time, ends in a play for which `happened` holds."""
    rng, count = Random(7), 0
    for _ in range(tries):
        play = Play(game.table, Dice(rng))
        referee.resolve(game.system, play, declared, PlainWords(), check=True)
        count += bool(happened(play))
    return count / tries


def margin(chance, tries=400):
    """Three standard errors."""
    return 3 * (chance * (1 - chance) / tries) ** 0.5


class _RulesOnly:
    reader = PlainWords()

    def rule(self, system, table, declared):
        return referee.rule(system, table, declared, self.reader)


class Journalled:
    """A system's sample encounter behind the REPL's commands. Declarations are given already read."""

    def __init__(self, system, path):
        self.path = path
        self.game, _ = open_game(_RulesOnly, path, None, system, 1, sample=True)

    def send(self, *inputs):
        """The answer to the last input."""
        for one in inputs:
            if isinstance(one, str):
                answer = answer_to(self.game, one).json
                assert "fault" not in answer.get("error", ""), one
            else:
                if self.game.desk.pending:
                    self.game.skip()
                answer = self.game.interrupt(one).model_dump(mode="json")
        return answer

    def check_replay_and_undo(self, inputs):
        """Each step can be undone and redone, the journal replays to the live game, and all of it can be undone."""
        game, opening = self.game, self.game.table
        for one in inputs:
            before, steps = game.table, len(game.history.steps)
            if "error" in self.send(one):
                assert (game.table, len(game.history.steps)) == (before, steps)
            elif len(game.history.steps) > steps:
                after = game.table, game.desk
                game.undo(1)
                assert game.table == before
                game.redo(1)
                assert (game.table, game.desk) == after
        replayed = replay(journal.read(self.path), self.path)
        assert (replayed.table, replayed.desk) == (game.table, game.desk)
        self.send("/undo 1000")
        assert game.table == opening

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.game.journal.close()
