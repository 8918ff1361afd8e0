"""The bundled scenes, and how they are dealt."""

import re
from collections import Counter
from random import Random

import pytest

from narrator.coach.deck import bundled_scenes, deal, of_genre, own_scene, scene_named
from narrator.coach.feedback import coach
from narrator.coach.tips import prop_nudges
from narrator.reading.lexicon import load_lexicon
from narrator.reading.words import stems
from narrator.rules.registry import system_named

SCENES = bundled_scenes()


@pytest.mark.parametrize(
    ("scene", "level"), [pytest.param(one, level, id=f"{one.name}-{level}") for one in SCENES for level in range(4)]
)
def test_each_worked_answer_earns_the_level_that_it_claims(judge, scene, level):
    system = system_named("coolname")
    marked = coach(judge, system, system.blank_table(), scene, scene.answers[level])
    assert marked.is_action
    assert marked.level == level


def test_there_are_thirty_scenes_in_several_genres():
    assert len(SCENES) >= 30
    assert len(Counter(scene.genre for scene in SCENES)) >= 5
    assert all(scene_named(scene.name) is scene is scene_named(scene.title.upper()) for scene in SCENES)


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.name)
def test_a_scene_holds_its_things_and_only_the_higher_answers_use_them(scene):
    def used(answer):
        return sum(stems(thing)[-1] in stems(answer) for thing in scene.things)

    assert scene.hint
    assert scene.setting in (None, *load_lexicon().settings)
    assert len(scene.things) >= 4  # so that three tips are left when one is used
    assert [thing for thing in scene.things if not re.search(rf"(?i)\b{thing}\b", scene.prose)] == []
    bare, described, uses, plan = map(used, scene.answers)
    assert bare == described == 0
    assert 1 <= uses < plan


def test_each_nudge_belongs_to_a_prop_in_the_lexicon():
    lexicon = load_lexicon()
    assert [name for name in prop_nudges() if getattr(lexicon.prop(name), "name", None) != name] == []


def test_every_genre_comes_before_any_returns_and_every_scene_likewise():
    dealt, rng, genres = [], Random(1), {scene.genre for scene in SCENES}
    for _ in SCENES:
        dealt.append(deal(SCENES, {}, dealt, rng))
    assert {scene.genre for scene in dealt[: len(genres)]} == genres
    assert len({scene.name for scene in dealt}) == len(SCENES)


def test_an_untried_scene_comes_first_and_then_the_one_with_fewest_stars():
    deck = of_genre("fantasy")
    stars = {scene.name: 3 for scene in deck if scene.name != "crypt"} | {"banquet": 0}
    first = deal(deck, stars, [], Random(0))
    assert (first.name, deal(deck, stars, [first], Random(0)).name) == ("crypt", "banquet")


def test_a_scene_of_ones_own_is_known_again_by_its_words():
    assert own_scene("A dark  café.").name == own_scene("a dark\ncafe\u0301. ").name != own_scene("A dry café.").name
