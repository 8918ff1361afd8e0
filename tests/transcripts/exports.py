"""One small scene, written out as each tool would export it."""

import base64
import csv
import html
import io
import json

from narrator.transcripts.post import Kind
from narrator.transcripts.threads import Options, read_thread

SCENE = [
    ("Quill", "A millstone turns under a sagging loft. Two wolves are circling you."),
    ("Renée", "I haul on the sack hoist and drop its load on the grey wolf."),
    ("Oskar", "Oskar backs up the ladder.\nHe jabs down with a pitchfork, shouting “Back!”"),
    ("Quill", "The grey wolf yelps & bolts. What do you do?"),
    ("Renée", '"Stay up there," I call, and bar the door; it\'s < a yard away.'),
]
TIMED = [(f"{10 + 3 * at}", author, text) for at, (author, text) in enumerate(SCENE)]
"""With the minute past eight at which each was posted."""
EPOCH = 1_779_048_000_000  # 2026-05-17 20:00 UTC


def thread(content, name="thread.txt", **options):
    return read_thread(content if isinstance(content, bytes) else content.encode(), name, Options(**options))


def prose(content, name="thread.txt", **options):
    posts = thread(content, name, **options).posts
    return [(post.author, post.text) for post in posts if post.kind is Kind.PROSE and not post.whisper]


def kinds(content, name="thread.txt", **options):
    return [post.kind for post in thread(content, name, **options).posts]


def message(name, content, *, bot=False, tag="0000", nickname=None, **fields):
    author = {"id": "1", "name": name, "discriminator": tag, "isBot": bot} | (
        {"nickname": nickname} if nickname else {}
    )
    return {"type": "Default", "timestamp": "2026-05-17T20:10:00+00:00", "content": content, "author": author} | fields


def discord_json(messages):
    return json.dumps({"guild": {"name": "Mill"}, "messages": messages}, indent=2, ensure_ascii=False)


def discord_txt(posts):
    rule = "=" * 62
    body = "".join(f"[17-May-26 08:{minute} PM] {author}\n{text}\n\n\n" for minute, author, text in posts)
    return (
        f"{rule}\nGuild: Mill\nChannel: Play / mill\n{rule}\n\n{body}{rule}\nExported {len(posts)} message(s)\n{rule}\n"
    )


def table(header, rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([header, *rows])
    return out.getvalue()


def page(body):
    return f"<!DOCTYPE html>\n<html><head><title>Mill</title></head><body>\n{body}\n</body></html>"


def discord_group(author, *contents, header=""):
    top = f"<span class=chatlog__author title={author.lower()}>{author}</span>{header}"
    messages = (
        f"<div class=chatlog__message-container data-message-id={at}>{'' if at else top}"
        f"<div class=chatlog__content><span class=chatlog__markdown-preserve>{content}</span></div></div>"
        for at, content in enumerate(contents)
    )
    return f"<div class=chatlog__message-group>{''.join(messages)}</div>\n"


def old_discord_group(minute, author, text):
    return f"""<div class="chatlog__message-group">
      <div class="chatlog__messages">
        <span class="chatlog__author-name" title="{author}#4821">{author}</span>
        <span class="chatlog__timestamp">17-May-26 08:{minute} PM</span>
        <div class="chatlog__message " data-message-id="{minute}">
          <div class="chatlog__content">
            <div class="markdown">{html.escape(text)}</div>
            <span class="chatlog__edited-timestamp">(edited)</span>
          </div>
        </div>
      </div>
    </div>"""


def roll20(records):
    messages = {f"id{at}": {".priority": EPOCH + 60_000 * at, "type": "general"} | r for at, r in enumerate(records)}
    payload = base64.b64encode(json.dumps([dict(reversed(messages.items()))]).encode()).decode()
    return page(f'<script>\nvar msgdata = "{payload}";\n</script>')


def roll20_div(time, kind, inner, by=""):
    digits = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
    stamp = "".join(digits[(EPOCH + time) >> 6 * place & 63] for place in range(7, -1, -1))
    top = (
        f'<div class="avatar"><img></div><span class="tstamp">8:10PM</span><span class="by">{by}:</span>' if by else ""
    )
    return f'<div class="message {kind}" data-messageid="{stamp}{"x" * 12}">{top}{inner}</div>\n'


def each(pattern, separator="\n"):
    return separator.join(pattern.format(m=minute, a=author, t=text) for minute, author, text in TIMED)


LINES = [(m, a, at, line) for m, a, text in TIMED for at, line in enumerate(text.split("\n"))]


def each_line(pattern):
    return "".join(pattern.format(m=minute, a=author, t=line) + "\n" for minute, author, _, line in LINES)


EXPORTS = {
    "discord-json.json": discord_json([message(a.lower(), t, nickname=a) for a, t in SCENE]),
    "discord-json.old.json": discord_json([message(a, t, tag="4821") for a, t in SCENE]),
    "discord-csv.csv": table(
        ["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"],
        [["1", a, f"2026-05-17T20:{m}:00+00:00", t, "", ""] for m, a, t in TIMED],
    ),
    "discord-csv.old.csv": table(
        ["Author", "Date", "Content", "Attachments", ""],
        [[f"{a}#4821", f"17-May-26 08:{m} PM", t, "", ""] for m, a, t in TIMED],
        ";",
    ),
    "discord-txt.txt": discord_txt(TIMED),
    "discord-txt.old.txt": discord_txt([(m, f"{a}#4821", t) for m, a, t in TIMED]),
    "discord-txt.cut.txt": each("[17.05.2026 20:{m}] {a}\n{t}\n\n"),
    "discord-html.html": page("".join(discord_group(a, html.escape(t)) for a, t in SCENE)),
    "discord-html.old.html": page("".join(old_discord_group(*post) for post in TIMED)),
    "discord-paste.txt": each("{a} — Yesterday at 8:{m}\u00a0PM\n{t}"),
    "discord-paste.app.txt": each("{a}\nAPP\n — 17/05/2026 20:{m}\n{t}"),
    "discord-paste.tag.txt": each("{a}[MILL]\n — 20.{m}\n{t}\nImage"),
    "discord-paste.role.txt": each("{a}\n\nRole icon, Regulars — 05/17/2026\n{t}"),
    "roll20.html": roll20(
        [{"who": a, "content": line, ".priority": EPOCH + int(m) * 60_000 + at} for m, a, at, line in LINES]
    ),
    "roll20-page.html": page(
        "".join(roll20_div(int(m) * 60_000 + at, "general", html.escape(t), "" if at else a) for m, a, at, t in LINES)
        + "<script>var tail = '<div>';</script>"
    ),
    "roll20-paste.txt": each("{a}:{t}"),
    "roll20-paste.times.txt": each("May 17, 2026 8:{m}PM{a}:{t}"),
    "foundry.txt": each("[5/17/2026, 8:{m}:00 PM] {a}\n{t}", "\n" + "-" * 27 + "\n"),
    "foundry.gb.txt": each("[17/05/2026, 20:{m}:00] {a}\n{t}\n{{Game Time: noon}}", "\n" + "-" * 27 + "\n"),
    "bbcode.txt": each('[quote="{a}"]{t}[/quote]\n'),
    "bbcode.numbered.txt": each("[QUOTE={a};1{m}][COLOR=red]{t}[/COLOR][/QUOTE]"),
    "bbcode.xenforo.txt": each('[QUOTE="{a}, post: 1{m}, member: 7"]\n{t}\n[/QUOTE]'),
    "bbcode.smf.txt": each("[quote author={a} link=topic=1.msg{m} date=17]{t}[/quote]"),
    "rpol.txt": each(
        "{a}\nplayer, 12 posts\nMiller's kin\nSun 17 May 2026\nat 20:{m}\n• msg #{m}\n{t}\n"
        "This message was last edited by the player at 21:00."
    ),
    "irc.irssi.log": each_line("20:{m} < {a}> {t}"),
    "irc.mirc.log": each_line("[20:{m}] <@{a}> \x0304{t}\x0f"),
    "irc.znc.log": each_line("[20:{m}:07] <{a}> {t}"),
    "irc.hexchat.log": each_line("May 17 20:{m}:07 <{a}>\t{t}"),
    "irc.weechat.log": each_line("2026-05-17 20:{m}:07\t+{a}\t{t}"),
    "irc.lounge.log": each_line("[2026-05-17T20:{m}:07.000Z] <{a}> {t}"),
    "markdown.md": "# The Mill\n\n## Round 1\n\n" + each("### {a}\n\n{t}\n\n---\n"),
    "markdown.dated.md": "---\ntitle: Mill\n---\n" + each("## {a} — 2026-05-17 20:{m}\n{t}\n"),
    "markdown.bold.md": "# The Mill\n\n## Wolves\n\n" + each("**{a}:** {t}\n"),
    "markdown.colon.md": each("**{a}** (8:{m} PM): {t}"),
    "markdown.alone.md": each("**{a}** — 5/17/2026\n{t}\n"),
    "named.txt": each("{a}: {t}"),
    "named.times.txt": each("[8:{m} PM] {a}: {t}", "\n\n"),
    "csv.csv": table(["When", "Character Name", "Message"], TIMED),
    "csv.tsv": table(["text", "speaker"], [post[::-1] for post in SCENE], "\t"),
    "jsonl.jsonl": "".join(json.dumps({"user": {"name": a}, "body": t}) + "\n" for a, t in SCENE),
    "jsonl.list.json": json.dumps([{"Author": a, "Text": t} for a, t in SCENE], indent=1),
    "jsonl.wrapped.json": json.dumps({"title": "Mill", "posts": [{"name": a, "content": t} for a, t in SCENE]}),
}
"""Keyed by a file name that starts with the format's."""
