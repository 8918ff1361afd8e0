"""The encoder and its heads."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from narrator.reading.labels import CUES, HEADS, ROLES

MEANING_SIZE = 384


class Network(nn.Module):
    """A BERT-style encoder. Its layers are run by hand: plain attention and less dropout train faster on a CPU."""

    def __init__(self, base: str, dropout: float = 0.1) -> None:
        super().__init__()
        encoder = AutoModel.from_pretrained(base)
        width = encoder.config.hidden_size
        self.attention_heads = encoder.config.num_attention_heads
        self.scale = (width // self.attention_heads) ** -0.5
        self.embeddings, self.layers = encoder.embeddings, encoder.encoder.layer
        for part in (self.embeddings, *self.layers[: len(self.layers) // 3]):
            part.requires_grad_(False)  # the bottom third stays as it is, which buys more passes in the same time
        self.dropout = nn.Dropout(dropout)
        self.focus = nn.Linear(width, 1)
        self.text_head = nn.Linear(2 * width, sum(map(len, HEADS.values())))
        self.word_head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, len(CUES) + len(ROLES)))
        self.meaning_head = nn.Linear(3 * width, MEANING_SIZE)
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        with torch.no_grad():  # start from "most words are nothing special", or that lesson drowns the others
            self.text_head.weight.zero_()
            self.word_head[-1].bias.fill_(-3.0)
            self.word_head[-1].bias[0] = 2.5

    def standardise(self, ids: Tensor) -> None:
        """Scale the top layer's output by its spread on a sample. e5's is so narrow that heads hardly learn from it."""
        with torch.no_grad():
            states = self.embeddings(input_ids=ids)
            for layer in self.layers:
                states = self._layer(layer, states, (ids != 0)[:, None, None, :])
            self.centre, spread = states[ids != 0].mean(0), states[ids != 0].std(0)
            self.spread = spread.clamp(min=float(spread.median()) / 4)  # MiniLM has dimensions that never vary

    def _layer(self, layer: nn.Module, states: Tensor, mask: Tensor | None) -> Tensor:
        own, out = layer.attention.self, layer.attention.output
        rows, _, width = states.shape
        query, key, value = (
            project(states).view(rows, -1, self.attention_heads, width // self.attention_heads).transpose(1, 2)
            for project in (own.query, own.key, own.value)
        )
        scores = (query * self.scale) @ key.transpose(2, 3)
        mixed = (scores if mask is None else scores.masked_fill(~mask, -1e4)).softmax(-1) @ value
        states = out.LayerNorm(states + out.dense(mixed.transpose(1, 2).reshape(rows, -1, width)))
        fed = layer.output.dense(functional.gelu(layer.intermediate.dense(states)))
        if self.training and fed.requires_grad:  # one mask a text: one a token costs a tenth of the training time
            fed = fed * self.dropout(torch.ones_like(fed[:, :1]))
        return layer.output.LayerNorm(states + fed)

    def forward(self, ids: Tensor, real: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """Logits per text, logits per token, and a unit vector of the text's meaning. `real` marks non-padding."""
        states = self.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids))
        mask = None if real is None else real[:, None, None, :]

        def mean(values: Tensor) -> Tensor:
            return values.mean(1) if real is None else (values * real[..., None]).sum(1) / real.sum(1, keepdim=True)

        means = [mean(states)]
        for depth, layer in enumerate(self.layers, 1):
            states = self._layer(layer, states, mask)
            if depth == len(self.layers) // 2:
                means.append(mean(states))
        states = (states - self.centre) / self.spread
        means.append(mean(states))
        weights = self.focus(states)
        if real is not None:
            weights = weights.masked_fill(~real[..., None], -1e4)
        focused = (weights.softmax(1) * states).sum(1)
        text = self.text_head(self.dropout(torch.cat([means[-1], focused], -1)))
        meaning = functional.normalize(self.meaning_head(torch.cat(means, -1)), dim=-1)
        return text, self.word_head(states), meaning
