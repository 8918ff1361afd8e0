"""What a game system is written against. docs/adding-a-system.md shows how."""

from narrator.rules.case import Case
from narrator.rules.events import Play
from narrator.rules.odds import OddsReport, OddsRow
from narrator.rules.ruling import Caution, Difficulty, Modifier, Suggestion
from narrator.rules.state import HouseRules, Sheet, Table
from narrator.rules.system import Move, Option, System

__all__ = [
    "Case",
    "Caution",
    "Difficulty",
    "HouseRules",
    "Modifier",
    "Move",
    "OddsReport",
    "OddsRow",
    "Option",
    "Play",
    "Sheet",
    "Suggestion",
    "System",
    "Table",
]
