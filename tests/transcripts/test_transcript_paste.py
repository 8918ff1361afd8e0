"""What the prompt makes of a paste."""

import subprocess
import sys

import pytest
from exports import EXPORTS, SCENE

from narrator.transcripts.paste import split_posts


@pytest.mark.parametrize("name", ["discord-paste.app.txt", "named.txt", "markdown.md", "bbcode.txt", "irc.mirc.log"])
def test_a_paste_of_several_posts(name):
    assert split_posts(EXPORTS[name].replace("\n", "\r")) == SCENE


@pytest.mark.parametrize(
    "text",
    [
        "I run for the door.\nThen I bar it.",
        "I run.\n\nAction: Dash\nHP: 9/12",
        "I read the sign.\nDanger: wolves\nI go in anyway.",
        "[b]I run.[/b]\n[ooc]Dash[/ooc]",
        "**Run!**\nI make for the door.",
        "I will be at the mill — 5:30\nand wait there.",
        '{"broken\njson',
    ],
)
def test_text_without_authors_is_one_post(text):
    assert split_posts(text) == [(None, text)]


def test_one_named_post_dice_and_nothing():
    assert split_posts("Dread Knight: he hacks\nat Oskar") == [("Dread Knight", "he hacks\nat Oskar")]
    assert split_posts("Avrae\nAPP\n — 8:10 PM\n1d20 (3) = 3") == []
    assert split_posts(" \n") == []


def test_it_does_not_import_spacy():
    code = "import sys, narrator.transcripts.paste; sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
