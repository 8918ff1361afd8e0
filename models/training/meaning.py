"""Sentence vectors from a paraphrase model, which the reader's `meaning` output learns to imitate."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from narrator.reading.markup import blank_markup
from training.corpus import Row

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST = 130
"""Longer texts get no vector: they cost the most, and it is short ones that are compared."""


def word_rows(rows: list[Row]) -> list[Row]:
    """The corpus's words as unlabelled rows, so that the names of two props can be compared."""
    counts = Counter(word for row in rows for word in re.findall(r"\b[a-z]{3,}\b", row.text))
    return [Row(text=word, kind="short") for word, count in counts.most_common(7000) if count > 1]


class Teacher:
    def __init__(self) -> None:
        self._tokenizer, self._model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self._nothing = np.zeros(self._model.config.hidden_size, np.float32)

    def __getitem__(self, text: str) -> NDArray[np.float32]:
        """The text's vector, or zeros, which teach nothing."""
        return self._vectors.get(text, self._nothing)

    def read(self, texts: list[str], workers: int) -> None:
        new = sorted({text for text in texts if len(text) <= LONGEST} - self._vectors.keys(), key=len)
        groups = [new[at : at + 48] for at in range(0, len(new), 48)]
        inputs = [self._tokenizer(list(map(blank_markup, g)), padding=True, return_tensors="pt") for g in groups]
        with ThreadPoolExecutor(workers) as pool:
            for group, vectors in zip(groups, pool.map(self._encode, inputs), strict=True):
                self._vectors.update(zip(group, vectors, strict=True))

    def _encode(self, inputs: dict[str, torch.Tensor]) -> NDArray[np.float32]:
        with torch.inference_mode():
            summed = (self._model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
        return np.asarray(torch.nn.functional.normalize(summed, dim=-1).numpy(), np.float32)
