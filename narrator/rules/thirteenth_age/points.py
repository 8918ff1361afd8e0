"""Stunt points: earned, spent, given away and capped."""

from typing import NamedTuple

from narrator.errors import NarratorError
from narrator.rules.case import Case
from narrator.rules.events import Play
from narrator.rules.names import one
from narrator.rules.ruling import Caution
from narrator.rules.thirteenth_age.rewards import POINTS_GIVEN, POINTS_KEPT, TITLES
from narrator.rules.thirteenth_age.sheets import AgeTable


class Budget(NamedTuple):
    """One roll's stunt points."""

    held: int = 0
    earned: int = 0
    spent: int = 0
    """Before the roll, for a d6 each."""
    reroll: bool = False
    """A level 1 stunt's point is held back to reroll this very check."""

    @property
    def left(self) -> int:
        return max(0, self.held + self.earned - self.spent - self.reroll)


def counted(points: int) -> str:
    return f"{points} stunt point{'s' * (points != 1)}"


def not_in_use(table: AgeTable) -> str:
    return f"This table plays with {TITLES[table.house_rules.rewards]}. For stunt points: /set rules rewards=points"


def budget(case: Case[AgeTable]) -> Budget:
    rules, level, hero = case.table.house_rules, case.stunt.earned, case.table.pcs.get(case.who)
    if rules.rewards != "points":
        return Budget()
    spent = int(case.overrules.options.get("spend", level == 1 and rules.first_point == "die"))
    return Budget(hero.stunt_points if hero else 0, POINTS_KEPT[level], spent, reroll=level == 1 and not spent)


def forbidden(case: Case[AgeTable]) -> list[Caution]:
    rules, points = case.table.house_rules, budget(case)
    asked, has = int(case.overrules.options.get("spend", 0)), points.held + points.earned
    if not asked or rules.rewards != "points" or case.action == "other":
        return []
    if case.action == "save":
        why = "A save can never be stunted, so no stunt point helps it."
    elif asked > has and case.who in case.table.characters:
        why = f"{case.who} has {counted(has)} to spend, not {asked}."
    elif asked > rules.points_per_roll:
        why = f"One roll takes at most {counted(rules.points_per_roll)} (the house rule points_per_roll)."
    else:
        return []
    return [Caution(kind="points", message=f"{why} /spend 0 takes that back.")]


def warnings(case: Case[AgeTable]) -> list[Caution]:
    """What goes to waste, but does not stop the roll."""
    points, most = budget(case), case.table.house_rules.most_points
    if case.table.house_rules.rewards != "points" and int(case.overrules.options.get("spend", 0)):
        return [Caution(kind="points", message=f"No point is spent. {not_in_use(case.table)}")]
    if (lost := points.left - max(most, points.held)) <= 0:
        return []
    message = f"Nobody holds more than {counted(most)}, so {case.who} loses {lost}. /roll! lets them keep all."
    return [Caution(kind="points", message=message)]


def settle(play: Play[AgeTable], case: Case[AgeTable], *, rolled: bool) -> None:
    """Pay out the stunt's points and take those that are spent. Points spent at once are never held."""
    points, who, gift = budget(case), case.who, POINTS_GIVEN[case.stunt.earned]
    if not rolled:  # nothing is spent, so a point that cannot be kept is lost
        points = Budget(points.held, points.earned if case.stunt.earned > 1 else 0)
    if not points.earned and not points.spent:
        return
    news = [f"earns {counted(points.earned)}"] * bool(points.earned)
    news += [f"spends {points.spent if news else counted(points.spent)}"] * bool(points.spent)
    hero, most = play.table.pcs.get(who), play.table.house_rules.most_points
    if hero is None:
        play.tell("points", f"{who} {' and '.join(news)}{f', with {gift} more for an ally' * bool(gift)}.", public=True)
        return
    hero.stunt_points = points.left if play.insist else min(points.left, max(most, points.held))
    lost = f" Nobody holds more than {most}, so the rest are lost." * (hero.stunt_points < points.left)
    play.tell("points", f"{who} {' and '.join(news)}, and holds {hero.stunt_points}.{lost}", public=True)
    allies = [name for name, ally in play.table.pcs.items() if name != who and not ally.dead]
    if gift and allies:
        hero.to_give += gift
        if len(allies) == 1 and play.table.pcs[allies[0]].stunt_points < most:
            _hand_over(play, who, allies[0])
        else:
            owed = f"{who} has {counted(hero.to_give)} to give to an ally."
            play.tell("points", f"{owed} /give NAME hands one over.", owed)


def _hand_over(play: Play[AgeTable], giver: str, ally: str) -> None:
    pcs = play.table.pcs
    if pcs[ally].stunt_points >= play.table.house_rules.most_points:
        play.forbid(f"{ally} already holds {counted(pcs[ally].stunt_points)}, and nobody may hold more.")
    pcs[giver].to_give -= 1
    pcs[ally].stunt_points += 1
    play.tell("points", f"{giver} gives a stunt point to {ally}, who holds {pcs[ally].stunt_points}.", public=True)


def give(play: Play[AgeTable], argument: str) -> None:
    """`/give Nim`, or `/give Nim from Brakka` if several have a point to give."""
    table = play.table
    if table.house_rules.rewards != "points":
        raise NarratorError(not_in_use(table))
    to, _, source = argument.removeprefix("to ").partition(" from ")
    ally = one(table.pcs, to, "ally")
    owing = [name for name, hero in table.pcs.items() if hero.to_give]
    givers = [name for name in owing if not source or name == one(table.pcs, source)]
    if not givers:
        raise NarratorError(
            f"{source or 'Nobody'} has {'no' if source else 'a'} point to give; a stunt of level 2 or 3 earns one. "
            f"By hand: /set {ally} stunt_points=N"
        )
    giver = next((name for name in givers if name != ally), ally)
    if giver == ally:
        play.forbid(f"That point is for one of {ally}'s allies.")
    _hand_over(play, giver, ally)


def reset(play: Play[AgeTable]) -> None:
    if holders := [hero for hero in play.table.pcs.values() if hero.stunt_points or hero.to_give]:
        for hero in holders:
            hero.stunt_points = hero.to_give = 0
        play.tell("points", "Everyone's stunt points go back to 0.", public=True)
