"""The Cosmere RPG: its fifteen actions, and the tests, turns and harm that they rest on."""

from narrator.rules.cosmere.system import Cosmere

SYSTEM = Cosmere()
