"""Sentence vectors from a paraphrase model, which the reader's `meaning` output learns to imitate."""

import hashlib
import re
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from narrator.reading.markup import blank_markup
from training.corpus import Row

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"


def word_rows(rows: list[Row]) -> list[Row]:
    """The corpus's words as unlabelled rows, so that the names of two props can be compared."""
    counts = Counter(word for row in rows for word in re.findall(r"\b[a-z]{3,}\b", row.text))
    return [Row(text=word, kind="short") for word, count in counts.most_common(7000) if count > 1]


def teach(texts: list[str], cache: Path) -> NDArray[np.float32]:
    path = cache / f"meaning-{hashlib.sha256('/'.join(texts).encode()).hexdigest()[:12]}.npy"
    if not path.exists():
        tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()
        vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
        order = np.argsort([len(text) for text in texts])
        for chosen in np.array_split(order, len(texts) // 64 + 1):
            inputs = tokenizer([blank_markup(texts[i]) for i in chosen], padding=True, return_tensors="pt")
            with torch.inference_mode(), torch.autocast("cpu", enabled=fast_bfloat16()):
                summed = (model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
            vectors[chosen] = torch.nn.functional.normalize(summed.float(), dim=-1).numpy()
        np.save(path, vectors)
    return np.asarray(np.load(path), np.float32)


def fast_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())
