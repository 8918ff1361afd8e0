"""Read many texts, in order, on one core or several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path

from narrator.errors import NarratorError
from narrator.reading.reader import Reader
from narrator.reading.types import Reading

CHUNK = 32
_CHUNKS_AHEAD = 4


def read_all(
    texts: Sequence[str], reader: Reader, lexicons: Sequence[Path], jobs: int
) -> Generator[Reading, None, None]:
    """`jobs` of 0 means every core. Workers run only a little ahead, so memory does not grow with the input."""
    cores = os.cpu_count() or 1
    jobs = min(jobs or cores, cores, len(texts) // CHUNK)
    if jobs < 2:
        yield from map(reader.read, texts)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    pending: deque[Future[list[Reading]]] = deque()
    try:
        for start in range(0, len(texts), CHUNK):
            pending.append(pool.submit(_read_chunk, texts[start : start + CHUNK], tuple(lexicons)))
            if len(pending) > jobs * _CHUNKS_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool as error:
        raise NarratorError("A worker stopped, perhaps for want of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _reader(lexicons: tuple[Path, ...]) -> Reader:
    return Reader(lexicons)


def _read_chunk(texts: Sequence[str], lexicons: tuple[Path, ...]) -> list[Reading]:
    return [_reader(lexicons).read(text) for text in texts]
