"""What a game system is written against. docs/adding-a-system.md shows how."""

from narrator.rules.case import Case
from narrator.rules.events import Play
from narrator.rules.ruling import Difficulty, Modifier, Suggestion
from narrator.rules.state import HouseRules, Sheet, Table
from narrator.rules.system import System

__all__ = ["Case", "Difficulty", "HouseRules", "Modifier", "Play", "Sheet", "Suggestion", "System", "Table"]
