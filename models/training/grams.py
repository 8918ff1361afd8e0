"""A linear model on a text's tokens and pairs of tokens. It knows rare words that the encoder saw too seldom."""

import warnings

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from narrator.reading.labels import head_columns
from narrator.reading.markup import blank_markup
from training.batches import answers_of
from training.corpus import Row

PAIR_BUCKETS = 65_521
PENALTY = 0.03
"""On the squared weights, beside a loss that is summed over the rows."""


class Grams(nn.Module):
    def __init__(self, vocabulary: int, outputs: int) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.weights = nn.Embedding(vocabulary + PAIR_BUCKETS, outputs)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.register_buffer("rarity", torch.ones(vocabulary + PAIR_BUCKETS))

    def features(self, ids: Tensor) -> Tensor:
        return torch.cat([ids, self.vocabulary + (ids[:, :-1] * 30_011 + ids[:, 1:]) % PAIR_BUCKETS], 1)

    def strengths(self, features: Tensor) -> Tensor:
        rarity = self.rarity[features]
        return rarity / (rarity * rarity).sum(1, keepdim=True).sqrt()

    def forward(self, ids: Tensor) -> Tensor:
        features = self.features(ids)
        return (self.weights(features) * self.strengths(features)[..., None]).sum(1) + self.bias


def fit(rows: list[Row], tokenizer: Tokenizer, steps: int = 60) -> Grams:
    rows = [row for row in rows if row.intents]
    answers = torch.from_numpy(np.stack([answers_of(row) for row in rows]))
    grams = Grams(tokenizer.get_vocab_size(), answers.shape[1])
    features = [grams.features(torch.tensor([tokenizer.encode(blank_markup(row.text)).ids])) for row in rows]
    seen = torch.bincount(torch.cat([one.unique() for one in features]), minlength=len(grams.rarity))
    grams.rarity = ((1 + len(rows)) / (1 + seen)).log() + 1
    places = torch.cat([torch.cat([torch.full_like(one, row), one]) for row, one in enumerate(features)], 1)
    strengths = torch.cat([grams.strengths(one)[0] for one in features])
    matrix = torch.sparse_coo_tensor(places, strengths, (len(rows), len(seen)), check_invariants=False).coalesce()
    with warnings.catch_warnings(action="ignore"):  # that this layout is in beta
        forward, backward = matrix.to_sparse_csr(), matrix.t().coalesce().to_sparse_csr()
    weights = torch.zeros_like(grams.weights.weight, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights, grams.bias], max_iter=steps, history_size=5, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        logits = (forward @ weights.detach()).requires_grad_()
        shifted = logits + grams.bias / 10  # a bias is in every row, so it needs smaller steps than a weight
        total = -(answers * torch.cat([shifted[:, at].log_softmax(1) for at in head_columns().values()], 1)).sum()
        total.backward()
        weights.grad = (backward @ logits.grad).add_(weights.detach(), alpha=2 * PENALTY)
        return total.detach() + PENALTY * weights.detach().square().sum()

    optimiser.step(loss)
    grams.weights.weight.data, grams.bias.data = weights.detach(), grams.bias.data / 10
    return grams
