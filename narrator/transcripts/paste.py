"""Split text that was pasted at the prompt into posts."""

from narrator.transcripts.formats import guess, messages
from narrator.transcripts.limits import TranscriptError
from narrator.transcripts.post import Kind
from narrator.transcripts.source import Source, normalise
from narrator.transcripts.tidy import tidy


def split_posts(text: str) -> list[tuple[str | None, str]]:
    """Each post's author and text, without dice and notices. Text that names no authors is one post."""
    source = Source(normalise(text))
    try:
        posts = tidy(messages(source, guess(source)))
    except TranscriptError:
        posts = []
    if any(post.author or post.kind is Kind.NOTICE for post in posts):
        return [(post.author, post.text) for post in posts if post.kind is Kind.PROSE]
    whole = source.text.strip()
    return [(None, whole)] if whole else []
