"""`narrator judge --jsonl`: a request a line in, a ruling a line out."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from narrator.cli.output import print_json
from narrator.cli.setup import decoded
from narrator.errors import NarratorError, explain
from narrator.judging import Judge
from narrator.rules.registry import system_named
from narrator.table.setup import Setup

_SHAPE = 'Each line is an object such as {"text": "I pick the lock"}.'


class Request(BaseModel):
    text: str
    scene: str | None = None
    system: str | None = None
    actor: str | None = None


def _request(line: bytes) -> Request:
    try:
        return Request.model_validate(json.loads(decoded(line, "line")))
    except ValidationError as error:
        raise NarratorError(f"{explain(error).replace(' or instance of Request', '')}. {_SHAPE}") from error
    except NarratorError:
        raise
    except (ValueError, RecursionError) as error:
        raise NarratorError(f"Not valid JSON ({error}). {_SHAPE}") from error


def judge_lines(setup: Setup, lexicons: Sequence[Path], scene: str | None, actor: str | None) -> None:
    """`scene` and `actor` serve for lines that give none. A line under another system leaves the table's sheets out."""
    judge = Judge(lexicons)
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            request = _request(line)
            system = setup.system if request.system is None else system_named(request.system)
            table = (
                setup.table
                if system is setup.system
                else system.blank_table().model_copy(update={"scene": setup.table.scene})
            )
            prose = scene if request.scene is None else request.scene
            ruling = judge.judge(system, table, request.text, prose, request.actor or actor, setup.lessons)
            print_json(ruling.model_dump(mode="json"))
        except NarratorError as error:
            print_json({"error": str(error), "line": number})
