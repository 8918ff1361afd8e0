"""Where language meets rules: read a declaration, appraise it in its scene, recall lessons, and rule."""

from collections.abc import Sequence
from pathlib import Path

from narrator.coach.appraise import appraise
from narrator.coach.things import situate
from narrator.errors import NarratorError
from narrator.reading.reader import Reader
from narrator.reading.types import Condition, Reading, Scene, Span
from narrator.reading.words import stems
from narrator.rules.declaration import Declaration, Lesson
from narrator.rules.names import leading_name, one, suggestion
from narrator.rules.referee import rule
from narrator.rules.ruling import Ruling
from narrator.rules.state import AnyTable
from narrator.rules.system import AnySystem
from narrator.table.lessons import recall


class Judge:
    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        self.reader = Reader(lexicons)

    def scene(self, table: AnyTable) -> Scene:
        """The table's scene as it was read, with the GM's corrections."""
        if table.setting and table.setting not in (known := self.reader.lexicon.settings):
            raise NarratorError(
                f"setting: expected one of {', '.join(known)}, got {table.setting!r}.{suggestion(table.setting, known)}"
            )
        scene = self.reader.scene(table.scene)
        if not (table.scene_added or table.scene_removed or table.setting):
            return scene
        removed = {stems(words) for words in table.scene_removed}

        def listed(read: Sequence[str], kind: str) -> tuple[str, ...]:
            added = [words for words, its_kind in table.scene_added.items() if its_kind == kind]
            return tuple(dict.fromkeys([*(words for words in read if stems(words) not in removed), *added]))

        by_name = {condition.name: condition for condition in scene.conditions}
        kinds = {self.reader.condition(words) for words in listed((), "condition")}
        conditions = listed([name for name in by_name if name not in kinds], "condition")
        return Scene(
            prose=scene.prose,
            props=listed(scene.props, "prop"),
            people=listed(scene.people, "person"),
            drama=listed(scene.drama, "drama"),
            conditions=tuple(
                by_name.get(name) or Condition(name=name, words=Span(text=name, start=0, end=0)) for name in conditions
            ),
            setting=table.setting or scene.setting,
        )

    def declare(
        self,
        system: AnySystem,
        table: AnyTable,
        reading: Reading,
        actor: str | None = None,
        lessons: Sequence[Lesson] = (),
    ) -> Declaration:
        scene = self.scene(table)
        reading = situate(self.reader, reading, scene)
        conditions = {self.reader.condition(c.name): c for c in (*reading.conditions, *scene.conditions)}
        return Declaration(
            reading=reading,
            actor=actor or leading_name(table.characters, reading.text),
            stunt=appraise(self.reader, reading, scene, reversed(table.stunts.values())),
            conditions=tuple(conditions.values()),
            lesson=recall(self.reader, reading, [lesson for lesson in lessons if lesson.system == system.name]),
        )

    def rule(self, system: AnySystem, table: AnyTable, declaration: Declaration) -> Ruling:
        return rule(system, table, declaration, self.reader)

    def judge(
        self,
        system: AnySystem,
        table: AnyTable,
        text: str,
        scene: str | None = None,
        actor: str | None = None,
        lessons: Sequence[Lesson] = (),
    ) -> Ruling:
        """One declaration that leaves no trace. `scene` stands in for the table's."""
        if scene is not None:
            table = table.model_copy(update={"scene": scene})
        if actor and table.characters:
            actor = one(table.characters, actor, "character")
        return self.rule(system, table, self.declare(system, table, self.reader.read(text), actor, lessons))
