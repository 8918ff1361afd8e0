"""Fine-tune the reader on the corpus and export it. `models/retrain` runs this in an environment of its own."""

import argparse
import time
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch.nn import functional

from narrator.reading.labels import CUES, head_columns
from training import corpus
from training.augment import Augmenter
from training.batches import UNKNOWN, Example, example, group, tensors
from training.export import export
from training.meaning import fast_bfloat16, teach, word_rows
from training.network import Network

MODELS = Path(__file__).parent.parent
WEIGHTS = {"intent": 1.0, "skill": 0.6, "rung": 0.6, "feasibility": 0.8, "level": 0.5, "manoeuvre": 0.6, "ploy": 0.9}
OTHER_WEIGHT = 0.4
TYPICAL_BATCH = 24


def loss(network: Network, batch: list[Example]) -> torch.Tensor:
    ids, answers, cues, roles, meaning = tensors(batch)
    with torch.autocast("cpu", enabled=fast_bfloat16()):
        outputs = network(ids, ids != 0)
    text, words, vector = (output.float() for output in outputs)
    total = 1.5 * (1 - (vector * meaning).sum(-1)).sum()
    for head, columns in head_columns().items():
        total -= WEIGHTS.get(head, OTHER_WEIGHT) * (answers[:, columns] * text[:, columns].log_softmax(-1)).sum()
    cue_logits, role_logits = words[..., : len(CUES)], words[..., len(CUES) :]
    total += 0.12 * functional.cross_entropy(cue_logits.flatten(0, 1), cues.flatten(), reduction="sum")
    known = roles != UNKNOWN
    total += 0.12 * functional.binary_cross_entropy_with_logits(role_logits[known], roles[known], reduction="sum")
    return total / TYPICAL_BATCH


def optimiser(network: Network, rate: float) -> torch.optim.Optimizer:
    """New heads learn fastest, and each layer a little slower than the one above it."""
    body = list(network.layers)
    heads = [network.focus, network.text_head, network.word_head, network.meaning_head]
    rates = [(part, rate * 0.93**depth) for depth, part in enumerate(reversed(body))] + [(h, 1e-3) for h in heads]
    groups = [{"params": [p for p in part.parameters() if p.requires_grad], "lr": r, "peak": r} for part, r in rates]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def accuracy(network: Network, examples: list[Example]) -> str:
    network.eval()
    scores: dict[str, list[bool]] = {head: [] for head in head_columns()}
    for batch in group(examples, Random(0)):
        ids, answers, *_ = tensors(batch)
        with torch.inference_mode(), torch.autocast("cpu", enabled=fast_bfloat16()):
            text = network(ids, ids != 0)[0]
        for head, columns in head_columns().items():
            right = answers[:, columns].gather(1, text[:, columns].argmax(1, keepdim=True))[:, 0] > 0
            scores[head] += right[answers[:, columns].sum(1) > 0.9].tolist()
    network.train()
    return ", ".join(f"{head} {sum(right) / len(right):.3f}" for head, right in scores.items() if right)


def train(options: argparse.Namespace) -> None:
    rng = Random(options.seed)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    options.runs.mkdir(parents=True, exist_ok=True)
    everything = corpus.load(options.corpus)
    held_out = [row for row in everything if row.held_out]
    rows = [row for row in everything if not row.held_out]
    words = word_rows(rows)
    meanings = teach([row.text for row in rows + words], options.runs)
    tokenizer = Tokenizer.from_pretrained(options.base)
    tokenizer.no_padding()
    tokenizer.enable_truncation(224)
    checks = [example(row, tokenizer, meanings[0]) for row in held_out]
    network, augment = Network(options.base).train(), Augmenter(rows, rng)
    if options.start_from:
        network.load_state_dict(torch.load(options.start_from))
    else:
        network.standardise(next(tensors([example(row, tokenizer, meanings[0]) for row in rng.sample(rows, 64)])))
    steps, began = optimiser(network, options.rate), time.monotonic()
    for epoch in range(options.epochs):
        texts = [row if options.plain else augment(row) for row in rows] + words
        chosen = [i for i in range(len(texts)) if rng.random() < options.share * (1 if i < len(rows) else 0.5)]
        batches = group([example(texts[i], tokenizer, meanings[i]) for i in chosen], rng)
        for number, batch in enumerate(batches, 1):
            done = (epoch + number / len(batches)) / options.epochs
            for settings in steps.param_groups:
                settings["lr"] = settings["peak"] * min(done / 0.05, (1 - done) / 0.7, 1)
            loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            steps.step()
            steps.zero_grad()
        torch.save(network.state_dict(), options.runs / f"{options.out.name}.pt")
        print(f"epoch {epoch + 1}, {time.monotonic() - began:.0f} s: {accuracy(network, checks)}", flush=True)
    export(network, tokenizer, held_out, options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--base", default="intfloat/e5-small-v2", help="a BERT-style encoder on huggingface.co")
    parser.add_argument("--epochs", type=int, default=5, help="passes over the corpus")
    parser.add_argument("--rate", type=float, default=2.2e-4, help="peak learning rate of the top layer")
    parser.add_argument("--seed", type=int, default=0, help="for shuffling, augmentation and dropout")
    parser.add_argument("--plain", action="store_true", help="no augmentation")
    parser.add_argument("--share", type=float, default=1.0, help="share of the rows in each epoch, for quick trials")
    parser.add_argument("--start-from", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--corpus", type=Path, default=corpus.FOLDER, help="folder of rows")
    parser.add_argument("--runs", type=Path, default=MODELS / "runs", help="folder for checkpoints")
    parser.add_argument("--out", type=Path, default=MODELS / "reader", help="folder for the exported model")
    train(parser.parse_args())


if __name__ == "__main__":
    main()
