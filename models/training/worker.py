"""One thread of training. Threads update the same weights without locks, which keeps a CPU's cores busiest."""

import copy

import torch
from torch.nn import functional

from narrator.reading.labels import CUES, head_columns
from training.batches import UNKNOWN, Example, tensors
from training.network import Network

WEIGHTS = {"intent": 1.0, "skill": 0.6, "rung": 0.5, "feasibility": 0.8, "level": 0.5, "manoeuvre": 0.6, "ploy": 0.8}
OTHER_WEIGHT = 0.3
WORD_WEIGHT = 0.1
HEAD_RATE = 3
"""Times that of the top layer. Each layer below learns a little more slowly."""
TYPICAL_BATCH = 24


def _losses(network: Network, batch: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    """The batch's whole loss, and how far each row's heads are from its labels."""
    ids, answers, cues, roles, meaning = tensors(batch)
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        outputs = network(ids, ids != 0)
    text, words, vector = (output.float() for output in outputs)
    errors = torch.zeros(len(batch))
    for head, columns in head_columns().items():
        wanted = answers[:, columns]
        shares = wanted / wanted.sum(1, keepdim=True).clamp(min=1e-9)
        gap = torch.xlogy(wanted, shares) - wanted * text[:, columns].log_softmax(-1)
        errors = errors + WEIGHTS.get(head, OTHER_WEIGHT) * gap.sum(1)
    cue_logits, role_logits = words[..., : len(CUES)], words[..., len(CUES) :]
    known = roles != UNKNOWN
    marks = functional.cross_entropy(cue_logits.flatten(0, 1), cues.flatten(), reduction="sum")
    marks = marks + functional.binary_cross_entropy_with_logits(role_logits[known], roles[known], reduction="sum")
    total = errors.sum() + WORD_WEIGHT * marks - 1.5 * (vector * meaning).sum()
    return total / TYPICAL_BATCH, errors.detach()


class Worker:
    def __init__(self, shared: Network, rate: float) -> None:
        self._network = network = copy.deepcopy(shared).train()
        for own, common in zip(network.parameters(), shared.parameters(), strict=True):
            own.data = common.data
        heads = [network.focus, network.text_head, network.word_head, network.meaning_head]
        rates = [(layer, rate * 0.93**depth) for depth, layer in enumerate(reversed(network.layers))]
        groups = [
            {"params": [p for p in part.parameters() if p.requires_grad], "peak": peak}
            for part, peak in rates + [(head, rate * HEAD_RATE) for head in heads]
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.85, 0.99), weight_decay=0.01, fused=True)

    def learn(self, batch: list[Example], pace: float) -> list[float]:
        """Take one step at `pace` times the peak rate. Returns each row's error before the step."""
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * pace
        loss, errors = _losses(self._network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return [float(error) for error in errors]
