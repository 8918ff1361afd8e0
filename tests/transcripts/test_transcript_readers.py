"""Each format, and the traps that it holds."""

import json

import exports
import pytest
from exports import EXPORTS, SCENE, kinds, message, prose, thread

from narrator.transcripts.formats import FORMATS
from narrator.transcripts.post import Kind, Sender


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_posts_with_or_without_its_file_name(name):
    for file in (name, "stdin"):
        assert thread(EXPORTS[name], file).format == name.split(".")[0]
        assert prose(EXPORTS[name], file) == SCENE


def test_every_format_that_names_authors_has_an_export():
    assert {name.split(".")[0] for name in EXPORTS} == set(FORMATS) - {"lines"}


def test_webhook_characters_are_people_and_other_bots_are_not():
    export = exports.discord_json(
        [
            message("Renée", "I duck.", bot=True),
            message("Oskar", "I run.", bot=True, nickname="Renée"),
            message("Greeter", "Welcome to the mill, friend.", bot=True, tag="1234"),
            message("Hook", "", bot=True, embeds=[{"title": "Oskar makes a Wisdom Save!"}]),
            message("oskar", "Started a thread.", type="ThreadCreated"),
            message("oskar", "", attachments=[{"url": "map.png"}]),
        ]
    )
    assert prose(export) == [("Renée", "I duck."), ("Oskar", "I run.")]
    assert kinds(export)[2:] == [Kind.BOT, Kind.BOT, Kind.NOTICE, Kind.EMPTY]


def test_a_post_and_its_webhook_repost_count_once():
    export = exports.discord_json(
        [
            message("sam", "o: I bar the door."),
            message("Oskar", "I bar the door.", bot=True),
            message("lee", "Then I duck."),
            message("Renée", "I duck.", bot=True),
        ]
    )
    assert kinds(export) == [Kind.REPOSTED, Kind.PROSE, Kind.PROSE, Kind.PROSE]


def test_discord_text_keeps_blank_lines_and_drops_its_extras():
    export = exports.discord_txt(
        [
            (
                "10",
                "oskar (pinned)",
                "I wait.\n\n[Round 2] Then I run.\n\n{Attachments}\nmap.png\n\n{Reactions}\nx (2)",
            ),
            ("11", "oskar", "Joined the server."),
            ("12", "Greeter#1234", "Welcome to the mill."),
        ]
    )
    assert prose(export) == [("oskar", "I wait.\n\n[Round 2] Then I run.")]
    assert prose(export, players=["greeter"])[-1] == ("Greeter", "Welcome to the mill.")


def test_discord_html_groups_replies_and_markup():
    reply = "<div class=chatlog__reply><span class=chatlog__markdown-preserve>Who goes there?</span></div>"
    second = '<em>ducks</em> <img alt=":eek:"> <span class=chatlog__markdown-spoiler>to hide</span>'
    export = exports.page(exports.discord_group("Oskar", "I run.", second, header=reply))
    assert prose(export) == [("Oskar", "I run."), ("Oskar", "*ducks* :eek: ||to hide||")]


def test_discord_paste_with_no_first_header_a_notice_and_an_unknown_roller():
    paste = (
        "and so the wheel stops.\nOskar — 8:10 PM\nI run.\n[8:11 PM]\nI keep running. (edited)\n"
        "Quill\n pinned \na message\n to this channel.\n — 8:12 PM\n"
        "Tumbler\nAPP\n — 8:13 PM\nOskar attacks with a Pitchfork!\n1d20 (3) + 2 = 5\n"
        "Talbot\nAPP\n — 8:14 PM\nTalbot follows."
    )
    expected = [(None, "and so the wheel stops."), ("Oskar", "I run.\nI keep running."), ("Talbot", "Talbot follows.")]
    assert prose(paste) == expected


def test_roll20_archive():
    posts = thread(
        exports.roll20(
            [
                {"who": "Quill (GM)", "playerid": "q", "content": "Dusk falls."},
                {"who": "Wolf", "playerid": "q", "content": "Grr."},
                {
                    "who": "Oskar",
                    "type": "emote",
                    "content": "jabs for $[[0]].",
                    "inlinerolls": [{"results": {"total": 7}}],
                },
                {"who": "Oskar", "type": "whisper", "target": "gm", "content": "I pocket it."},
                {"who": "Oskar", "type": "rollresult", "origRoll": "1d6", "content": '{"type":"V","total":4}'},
                {"who": "Oskar", "rolltemplate": "atk", "content": "{{name=Fork}}"},
            ]
        )
    ).posts
    assert [(post.author, post.sender) for post in posts[:2]] == [("Quill", Sender.GM), ("Wolf", Sender.GM)]
    assert (posts[2].text, posts[2].date) == ("Oskar jabs for [7].", "2026-05-17T20:02:00+00:00")
    assert posts[3].whisper
    assert (posts[4].text, posts[4].kind, posts[5].kind) == ("rolling 1d6 = 4", Kind.DICE, Kind.DICE)


def test_roll20_page():
    divs = [
        ("general", "I wait.", "Old Tom"),
        ("rollresult", '<div class="formula">rolling 1d6</div><div class="rolled">4</div>', ""),
        ("private", "I pocket it.", "(From Old Tom)"),
        ("emote", "Old Tom ducks.", ""),
        ("desc", "Dusk falls.", ""),
    ]
    export = exports.page("".join(exports.roll20_div(at * 60_000, *div) for at, div in enumerate(divs)))
    assert prose(export) == [("Old Tom", "I wait."), ("Old Tom", "Old Tom ducks."), ("GM", "Dusk falls.")]
    assert thread(export).posts[0].date == "2026-05-17T20:00:00+00:00"


def test_roll20_paste():
    paste = (
        "Quill (GM):Dusk falls.\nOskar:rolling 1d20 + 2\n(\n7\n)+2\n=9\nI jab.\n"
        "(To GM):I pocket it.\nAnd the spoon.\nRenée:I wait.\nOskar ducks."
    )
    expected = [("Quill", "Dusk falls."), ("Oskar", "I jab."), ("Renée", "I wait."), ("Oskar", "Oskar ducks.")]
    assert prose(paste) == expected


def test_bbcode_nesting_notes_dice_and_secrets():
    source = (
        "[quote=Oskar][quote=Quill][quote=Renée]Run![/quote]They run.[/quote]I jab. [OOC]Aiming low[/OOC]"
        '[spoiler=Dice][dice]1d20[/dice][/spoiler][note="Quill"]I pocket it.[/note][/quote]\n'
        "[quote=D'Arcy][roll]1d6[/roll][/quote]"
    )
    public, secret, roll = thread(source).posts
    assert public.text == "I jab. ((Aiming low))"
    assert (secret.author, secret.text, secret.whisper) == ("Oskar", "I pocket it.", True)
    assert (roll.author, roll.kind) == ("D'Arcy", Kind.DICE)


def test_a_single_forum_post_is_not_mistaken_for_the_one_it_quotes():
    assert prose("[quote=Quill]The wolf leaps.[/quote]\nI duck.\n\n[ooc]Dodging[/ooc]") == [
        (None, "I duck.\n\n((Dodging))")
    ]


def test_irc_notices_emotes_and_days():
    log = (
        "--- Day changed Sun May 17 2026\n20:10 -!- Oskar [o@host] has joined #mill\n"
        "[20:10] * Renee (r@host) has joined #mill\n[20:10] * Quill sets mode: +v Oskar\n[20:10] *** Quits: Tom\n"
        "20:11  * Oskar has left his lamp behind.\n20:13 < Oskar> I go back.\n20:13 < Oskar> !roll 1d6\n"
        "20:13 <+Roller> Oskar rolled 1d6: 4\n20:14 *Renee* I pocket it.\n20:15 < Abbot> I pray.\n"
    )
    assert prose(log) == [("Oskar", "Oskar has left his lamp behind."), ("Oskar", "I go back."), ("Abbot", "I pray.")]
    assert thread(log).posts[-1].date == "May 17 2026 20:15"


@pytest.mark.parametrize(
    "line", ["HP: 9/12", "OOC: back soon", "Bonus action: hide", "He says: no", "https://maps.example/1", "Round 2: go"]
)
def test_a_label_is_no_author(line):
    assert prose(f"Oskar: I run.\n{line}\nRenée: I wait.") == [("Oskar", f"I run.\n{line}"), ("Renée", "I wait.")]


def test_one_declaration_a_line():
    lines = "# to try\nI pick the lock\n\n- I shout: run!\n2. I hide [b]well[/b]\n"
    assert prose(lines) == [(None, "I pick the lock"), (None, "I shout: run!"), (None, "I hide well")]


def test_from_overrides_the_guess():
    assert prose("Oskar: I run.\nI hide.", format="lines") == [(None, "Oskar: I run."), (None, "I hide.")]


def test_columns_can_be_named():
    options = {"author_column": "Wer", "text_column": "was"}
    assert prose("Wer;Was\nOskar;I run.\n", "a.csv", **options) == [("Oskar", "I run.")]
    assert prose(json.dumps({"wer": "Oskar", "was": "I run."}), "a.jsonl", **options) == [("Oskar", "I run.")]


@pytest.mark.parametrize(
    ("reply", "own"),
    [
        ("> two wolves are circling\nI run.", "I run."),
        ("> **Quill:** Two wolves are circling you.\n\nI run.", "I run."),
        ("> [Reply to](https://chat.example/1): @Tom\n> something long ago\nI run.", "I run."),
        ("> *The loft creaks.*", "*The loft creaks.*"),
    ],
)
def test_quotations_go_and_narration_stays(reply, own):
    assert prose(f"## Quill\n{SCENE[0][1]}\n## Oskar\n{reply}")[1] == ("Oskar", own)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("I jab.\n!attack fork -t wolf", "I jab."),
        ('!a fork -phrase "I jab from the ladder."', "I jab from the ladder."),
        ("I jab.\n9\n1d20 + 2 = 7 + 2 = 9", "I jab."),
        ("I jab.\nPitchfork: 1d20 + 2 ⇒ (7) + 2 = 9", "I jab."),
        ("I roll 1d20 to jab", "I roll 1d20 to jab"),
        ("Oskar stabs the wolf for 1d6 damage", "Oskar stabs the wolf for 1d6 damage"),
        ("Result: 3 wolves flee into the night.", "Result: 3 wolves flee into the night."),
        ("@Oskar :game_die:\n**Result**: 1d20 (4)\n**Total**: 4", None),
        ("!!! I run", "!!! I run"),
        ("/me ducks.", "Oskar ducks."),
        ("/ooc back soon", "((back soon))"),
        ("/r 2d6+1", None),
        ("/w gm I pocket it.", None),
        ("[Private to GM: I pocket it.]", None),
        ("https://maps.example/mill.png", None),
    ],
)
def test_dice_commands_and_secrets_come_out_of_a_post(text, kept):
    assert prose(json.dumps({"author": "Oskar", "text": text})) == ([("Oskar", kept)] if kept else [])
