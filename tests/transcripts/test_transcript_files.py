"""Files as people save them, files that are broken, and files that are mangled at random."""

import contextlib
import json
from random import Random

import exports
import pytest
from exports import EXPORTS, SCENE, prose, thread

from narrator.errors import NarratorError
from narrator.transcripts import formats, inputs, source
from narrator.transcripts.paste import split_posts
from narrator.transcripts.threads import Options, read_all

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n".encode(),
    "terminal colours": lambda text: ("\x1b[32m" + text.replace("\n", "\x1b[0m\n\x1b[1m")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}
PLAIN = [name for name in EXPORTS if name.endswith((".txt", ".log", ".csv", ".tsv"))]


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(way):
    for name, text in EXPORTS.items():
        assert prose(SAVED[way](text), name) == SCENE, name


@pytest.mark.parametrize("name", PLAIN)
def test_title_rows(name):
    assert prose(f"The Mill, session 3\nExported: 18 May\n\n{EXPORTS[name]}", name) == SCENE


@pytest.mark.parametrize(
    "sheet",
    [
        'sep=;\r\nAuthor;Text\r\n;\r\nOskar;"Halt, ""wolf"""\r\n\r\n',
        'The Mill,,\n,,\n AUTHOR , Text ,\nOskar,"Halt, ""wolf""",\nAUTHOR,Text,\n',
        'author, text\nOskar, "Halt, ""wolf"""\n',
        'author,text\nOskar,Halt, "wolf"\n',
        'author\ttext\nOskar\tHalt, "wolf"\n',
    ],
)
def test_spreadsheets(sheet):
    assert prose(sheet, "a.csv") == [("Oskar", 'Halt, "wolf"')]


def test_a_log_in_two_encodings_and_one_in_another():
    mixed = "Renée: Olé.\n".encode() + "Zoë: “Café…”\n".encode("cp1252")
    assert prose(mixed) == [("Renée", "Olé."), ("Zoë", "“Café…”")]
    assert prose("Łucja: I run.".encode("cp1250"), encoding="cp1250") == [("Łucja", "I run.")]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.txt", " \n", "empty"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.xlsx", b"PK\x03\x04...", "save it as CSV"),
        ("a.txt", "1 + 2 = {3}\n4 5 6", "no format that Narrator knows"),
        ("a.html", exports.page("<p>Hello: there</p>"), "neither"),
        ("a.json", EXPORTS["discord-json.json"][:300], r"line \d+: the JSON stops short"),
        ("a.json", exports.discord_json([3]), "message 1: expected"),
        ("a.jsonl", '{"text": "I run."}\n\n{"text": oops}', "line 3: the JSON is broken"),
        ("a.jsonl", '{"text": "I run."}\n{"txet": "I hide."}', "line 2: found no text.*txet"),
        ("a.csv", 'author,text\nOskar,I run.\nRenée,"I hide\nOskar,I wait', "line 3: a quotation mark"),
        ("a.csv", "text,author\nI run, fast,Oskar", "line 2: this row has 3 cells"),
        ("a.csv", "sku,price\n1,2", "--text-column"),
        ("a.txt", "[quote=A]Go.[/quote]\n[quote=B]No.", r"line 2: this \[quote\] is never closed"),
        ("a.html", exports.page('<script>var msgdata = "W3si'), "line 3: .*damaged"),
        ("a.json", "[" * 100_000, "nested past the limit"),
        ("a.txt", "[quote=A]" * 100_000, "nested past the limit"),
        ("a.html", exports.page(exports.discord_group("A", "<div>" * 100_000)), "line 3: .*nested past the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_the_place_and_the_cause(tmp_path, name, content, says):
    bad, good = tmp_path / name, tmp_path / "good.txt"
    bad.write_bytes(content if isinstance(content, bytes) else content.encode())
    good.write_text("Oskar: I run.")
    shelf = read_all([bad, good], Options())
    assert [read.name for read in shelf.threads] == [str(good)]
    assert shelf.failures[0].startswith(f"{bad}: ")
    with pytest.raises(NarratorError, match=says):
        thread(content, name)


@pytest.mark.parametrize(("module", "limit"), [(inputs, "MAX_BYTES"), (source, "MAX_LINES"), (formats, "MAX_POSTS")])
def test_limits_of_size(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    (tmp_path / "a.txt").write_text("Oskar: I run.\n" * 5)
    assert "over the limit" in read_all([tmp_path / "a.txt"], Options()).failures[0]


def test_a_folder_is_read_in_order_and_the_parts_of_an_export_are_one_thread(tmp_path):
    (tmp_path / "page_files").mkdir()
    names = ["s2.txt", "s10.txt", "s10 [part 2].txt", "s10 [part 10].txt"]
    for name in [*names, "map.png", ".hidden.txt", "page_files/a.txt"]:
        (tmp_path / name).write_text(f"Oskar: {name}")
    shelf = read_all([tmp_path, tmp_path / "s2.txt"], Options())
    assert [[post.text for post in read.posts] for read in shelf.threads] == [names[:1], names[1:]]
    assert shelf.passed_over == [tmp_path / "map.png"]


SPLINTERS = [
    *'"\n\0{}[]<>:,;\t',
    "null",
    "1e999",
    "\\ud800",
    "[quote=",
    "[/quote]",
    " — 8:10",
    "</div>",
    "**",
    "\x1b[2J",
]


def mangled(rng, text):
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 8, 60, 10_000])
        text = text[:start] + rng.choice(["", text[start:end] * 2, *rng.sample(SPLINTERS, 3)]) + text[end:]
    return text


@pytest.mark.parametrize("name", EXPORTS)
def test_no_reader_crashes_on_mangled_input(name, rounds=15):
    rng = Random(name)
    for _ in range(rounds):
        text = mangled(rng, EXPORTS[name])
        raw = text.encode(rng.choice(["utf-8", "utf-8", "utf-16"]))[: rng.choice([None, None, -1])]
        split_posts(text)
        for chosen in (None, name.split(".")[0], rng.choice(list(formats.FORMATS))):
            with contextlib.suppress(NarratorError):
                for post in thread(raw, name, format=chosen).posts:
                    assert b"\x1b" not in f"{post.author}{post.text}{post.date}".encode()


@pytest.mark.parametrize("value", [None, True, 7, 1e999, 10**30, "", [], [None], {}, {"name": []}], ids=repr)
def test_no_reader_crashes_on_a_field_of_the_wrong_type(value):
    said = {"who": "Oskar", "content": "$[[0]]", "type": "emote", "playerid": "o", "inlinerolls": [], ".priority": 1}
    posted = exports.message("Oskar", "", bot=True, embeds=[])
    texts = [exports.roll20([said, said | {key: value}]) for key in said]
    texts += [exports.discord_json([posted | {key: value}]) for key in posted]
    texts += [exports.discord_json([posted | {"author": posted["author"] | {key: value}}]) for key in posted["author"]]
    texts += [json.dumps({"text": "I run."} | {key: value}) for key in ("text", "author", "date", "role")]
    for text in texts:
        with contextlib.suppress(NarratorError):
            thread(text)
