"""Roll an attack or a skill check, and carry out what comes of it."""

from narrator.errors import NarratorError
from narrator.rules.d20 import hit_points, turn
from narrator.rules.d20.rolls import Amount, discard_dice, only_dice, terms
from narrator.rules.events import Play
from narrator.rules.thirteenth_age import die, points, rewards
from narrator.rules.thirteenth_age.check import AgeCase, check_of
from narrator.rules.thirteenth_age.sheets import AgeTable, Attempt, Failure, Mark

AgePlay = Play[AgeTable]
_CRITICAL = {True: "a critical hit", False: "success, with something extra for the natural 20"}


class _Outcome:
    """What one attempt does to each of its targets. Its damage is rolled once for all of them."""

    def __init__(self, play: AgePlay, attempt: Attempt) -> None:
        self.play, self.attempt, self.rules = play, attempt, play.table.house_rules
        self._damage: int | None = None

    def roll(self, mark: Mark, edge: rewards.Edge) -> tuple[bool, die.Result]:
        attempt = self.attempt
        result, steps = die.roll(self.play, edge, f"{attempt.who}'s {'attack' if attempt.attack else 'check'}")
        success, total = result.succeeds(attempt.bonus, mark.number, self.rules), result.value + attempt.bonus
        if result.fumble:
            verdict = "a fumble" if result.natural else "a critical failure"
        elif success and result.natural == 20:
            verdict = _CRITICAL[attempt.attack]
        else:
            verdict = (("failure", "success"), ("a miss", "a hit"))[attempt.attack][success]
        does = f"{attempt.who} attacks {mark.name}" if attempt.attack else f"{attempt.who}'s check"
        dice = f"{', '.join(steps + terms(attempt.parts))}: {total}" if result.natural else ", ".join(steps)
        public = f"{does}: {verdict}." if attempt.who in self.play.table.npcs else f"{does}: {dice}, {verdict}."
        against = f" against {mark.against} {mark.number}" * bool(result.natural)
        self.play.tell("check", f"{does}: {dice}{against}, {verdict}.", public)
        return success, result

    def damage(self, dice: Amount) -> int:
        if self._damage is None:
            least = rewards.least_damage(dice, self.attempt.level, self.rules)
            if self.attempt.level == 3:
                self._damage, shown = least, f"{least}, the most that {dice} can deal"
            else:
                rolled, shown = dice.roll(self.play, "damage")
                self._damage = max(rolled, least)
                shown += f", which the stunt raises to {least}" * (rolled < least)
            if dice.pool:
                self.play.tell("damage", f"Damage: {shown}.", self.attempt.who not in self.play.table.npcs)
        return self._damage

    def succeed(self, mark: Mark, *, critical: bool = False) -> None:
        play, attempt = self.play, self.attempt
        if attempt.effect:
            play.tell("effect", f"{mark.name} is {attempt.effect}.", public=True)
        if attempt.damage is not None and mark.name not in play.table.challenges:
            damage = self.damage(Amount.of(attempt.damage))
            if critical:
                play.tell("damage", "A critical hit deals double damage.")
            hit_points.hurt(play, mark.name, damage * 2 if critical else damage)
        turn.advance(play, mark.name)
        if attempt.flees and attempt.who in play.table.characters:
            play.table.characters[attempt.who].withdrawn = True
            play.tell("withdraw", f"{attempt.who} leaves the encounter.", public=True)

    def fail(self, mark: Mark, result: die.Result, rerolls: int) -> None:
        play, attempt, table = self.play, self.attempt, self.play.table
        target, damage = table.characters.get(mark.name), attempt.miss
        before = target.hp if target else 0
        if attempt.damage is not None and self.rules.floor_on_miss:
            damage = max(damage, rewards.least_damage(Amount.of(attempt.damage), attempt.level, self.rules))
        if damage and not result.fumble:
            hit_points.hurt(play, mark.name, damage)
        if self.rules.rewards == "points" and attempt.who not in table.npcs and table.failure is None:
            table.failure = Failure(attempt=attempt, mark=mark, hp_lost=before - target.hp if target else 0)
            table.failure.rerolls, hero = rerolls, table.pcs.get(attempt.who)
            if hero and hero.stunt_points and rerolls < self.rules.rerolls_per_check:
                offer = f"{attempt.who} may spend a stunt point to roll again at +{rewards.REROLL_BONUS}"
                play.tell("points", f"{offer}: /reroll.", f"{offer}.")

    def settle(self, mark: Mark, success: bool, result: die.Result, rerolls: int = 0) -> None:
        if success:
            self.succeed(mark, critical=result.natural == 20)
        else:
            self.fail(mark, result, rerolls)


def attempt_it(play: AgePlay, case: AgeCase, *, check: bool) -> None:
    """An attack rolls once for each target. Stunt points go to the first roll, and a reroll to the first failure."""
    attempt, budget = check_of(case).attempt, points.budget(case)
    outcome, spent, in_hand = _Outcome(play, attempt), budget.spent, budget.reroll
    points.settle(play, case, rolled=check)
    if not check:
        play.tell("check", f"{attempt.who} {'hits' if attempt.attack else 'succeeds'} without a roll.", public=True)
    for mark in attempt.marks:
        if not check:
            outcome.succeed(mark)
            continue
        edge = rewards.edge(play.table.house_rules.rewards, attempt.level, twice=attempt.twice, points=spent)
        (success, result), spent, rerolls = outcome.roll(mark, edge), 0, 0
        if in_hand and not success:
            play.tell("points", "The stunt's point buys a reroll.", public=True)
            (success, result), in_hand, rerolls = outcome.roll(mark, rewards.reroll_edge(twice=attempt.twice)), False, 1
        outcome.settle(mark, success, result, rerolls)
    if check and in_hand:
        play.tell("points", "The stunt's point was not needed, and cannot be kept.")
    discard_dice(play, attempt.damage is not None)


def reroll(play: AgePlay, argument: str) -> None:
    table, failure = play.table, play.table.failure
    if table.house_rules.rewards != "points":
        raise NarratorError(points.not_in_use(table))
    if failure is None:
        raise NarratorError("There is nothing to reroll: that takes a player's attack or check that has just failed.")
    only_dice(play, argument, "/reroll 14")
    attempt, mark, hero = failure.attempt, failure.mark, table.pcs.get(failure.attempt.who)
    if failure.rerolls >= table.house_rules.rerolls_per_check:
        play.forbid("That check has had its reroll (the house rule rerolls_per_check).")
    if hero and not hero.stunt_points:
        play.forbid(f"{hero.name} has no stunt points.")
    if hero:
        hero.stunt_points = max(0, hero.stunt_points - 1)
    table.failure = None
    holds = f", and holds {hero.stunt_points}" if hero else ""
    play.tell("points", f"{attempt.who} spends a stunt point on a reroll{holds}.", public=True)
    if failure.hp_lost and (target := table.characters.get(mark.name)):
        target.hp = min(target.max_hp, target.hp + failure.hp_lost)
        play.tell("heal", "The miss damage is taken back.", public=True)
    outcome = _Outcome(play, attempt)
    outcome.settle(mark, *outcome.roll(mark, rewards.reroll_edge(twice=attempt.twice)), failure.rerolls + 1)
    discard_dice(play, attempt.damage is not None)
