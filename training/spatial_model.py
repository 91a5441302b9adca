"""The spatial network in PyTorch, and its training. `engine/_spatial_network.py` plays it."""

from collections.abc import Mapping
from typing import Any

import numba
import numpy as np
import torch
from torch.nn import functional

from engine.kernels import (
    LANES,
    MESSAGE_FEATURES,
    MESSAGE_REACH,
    MESSAGES,
    POOL_DIVISOR,
    POOL_FLOOR,
    PRIOR_UNIT,
    SCORE_UNIT,
    WEIGHT_UNIT,
    Array,
    messages,
    row_of,
    set_row,
)
from training.spatial_samples import NO_CHOICE, POINTS, SpatialSamples, links_of

BATCH = 512
POLICY_WEIGHT = 0.12
_HIDDEN = 48
_LOUDNESS = torch.tensor([0.5] + [0.15] * MESSAGE_REACH).repeat_interleave(LANES)
"""A point hears far more messages than it sends, so those of others start quieter."""
_SHAPES = {
    "features": (2, MESSAGE_FEATURES, _HIDDEN),
    "mapping": (2, _HIDDEN, (MESSAGE_REACH + 1) * LANES),
    "mapping_biases": (2, (MESSAGE_REACH + 1) * LANES),
    "layers": (3, LANES, LANES),
    "layer_biases": (6, LANES),
    "value": (LANES,),
}


@numba.njit  # type: ignore[untyped-decorator]
def _add_rows(rows: Array, sources: Array, targets: Array, count: int) -> Array:
    sums = np.zeros((count, LANES), np.float32)
    for link in range(len(sources)):
        target = targets[link]
        set_row(sums, target, row_of(sums, target) + row_of(rows, sources[link]))
    return sums


class SumRows(torch.autograd.Function):  # type: ignore[misc]
    """`index_select` and then `index_add`, without the table of a million links between them."""

    @staticmethod
    def forward(
        context: Any, rows: torch.Tensor, sources: Array, targets: Array, count: int
    ) -> Any:
        context.reversed = targets, sources, len(rows)
        table = rows.detach().contiguous().numpy()
        return torch.from_numpy(_add_rows(table, sources, targets, count))

    @staticmethod
    def backward(context: Any, slopes: torch.Tensor) -> Any:
        return SumRows.apply(slopes, *context.reversed), None, None, None


class Network(torch.nn.Module):  # type: ignore[misc]
    """Starts from stored weights, or at random if there are none."""

    def __init__(self, arrays: Mapping[str, Array], seed: int = 0) -> None:
        super().__init__()
        chance = torch.Generator().manual_seed(seed)
        self.weights = torch.nn.ParameterDict()
        for name, shape in _SHAPES.items():
            if arrays:
                start = torch.tensor(arrays[name] / WEIGHT_UNIT).float() / _scale(name)
            else:
                start = torch.randn(shape, generator=chance) * (0.1 if "bias" not in name else 0.02)
            # Muon steps whole matrices, so each is a parameter of its own.
            parts = start if start.dim() == 3 else start[None]
            self.weights[name] = torch.nn.ParameterList(part.clone() for part in parts)
        self._features = torch.from_numpy(messages()[1])

    def arrays(self) -> dict[str, Array]:
        """The weights as they are stored."""
        stacked = {name: torch.stack([*parts]).detach() for name, parts in self.weights.items()}
        return {
            name: (each.view(_SHAPES[name]) * _scale(name) * WEIGHT_UNIT).round().long().numpy()
            for name, each in stacked.items()
        }

    def _codebook(self, sent: Array) -> torch.Tensor:
        roles, numbers = map(torch.from_numpy, np.divmod(sent, MESSAGES))
        features = self._features[numbers] + roles[:, None] * MESSAGE_FEATURES
        embeddings = torch.cat([*self.weights["features"]])
        hidden = functional.embedding_bag(features, embeddings, mode="sum").relu()
        mapping = torch.cat([each * _LOUDNESS for each in self.weights["mapping"]], dim=1)
        biases = (self.weights["mapping_biases"][0] * _LOUDNESS).flatten()
        return torch.addmm(biases, hidden, mapping).view(-1, LANES)

    def forward(self, batch: SpatialSamples) -> tuple[torch.Tensor, torch.Tensor]:
        """The log-odds of winning, and each point's logit."""
        links, count = links_of(batch), len(batch.codes)
        speakers, owners = np.arange(len(links.points), dtype=np.int32), links.points // POINTS
        (first, second, policy), biases = self.weights["layers"], self.weights["layer_biases"][0]

        heard = SumRows.apply(self._codebook(links.sent), links.vectors, links.hearers, len(owners))
        units = heard.relu()
        units = units * units
        pooled = (SumRows.apply(units, speakers, owners, count) / POOL_DIVISOR + POOL_FLOOR).sqrt()
        hidden = (pooled @ first + biases[2 + batch.settings]).relu()
        hidden = hidden + (hidden @ second + biases[0]).relu()

        wanted = SumRows.apply(hidden @ policy + biases[1], owners, speakers, len(owners))
        priors = torch.from_numpy(batch.priors).flatten() / PRIOR_UNIT
        logits = priors.index_add(0, torch.from_numpy(links.points), (units * wanted).sum(dim=1))
        odds = torch.from_numpy(batch.scores) / SCORE_UNIT + hidden @ self.weights["value"][0]
        return odds, logits.view(count, POINTS)

    def losses(self, batch: SpatialSamples) -> tuple[torch.Tensor, torch.Tensor]:
        """The cross-entropy of the value, and of the policy."""
        odds, logits = self(batch)
        targets, choices = torch.from_numpy(batch.targets), torch.from_numpy(batch.choices)
        return (
            functional.binary_cross_entropy_with_logits(odds, targets),
            functional.cross_entropy(logits, choices, ignore_index=NO_CHOICE),
        )


def _scale(name: str) -> Any:
    return _LOUDNESS if name.startswith("mapping") else 1


def fit(
    samples: SpatialSamples, start: Mapping[str, Array], seed: int, steps: int, rate: float = 0.008
) -> dict[str, Array]:
    """Muon for the matrices and AdamW for the rest, at a rate that warms up and falls to nothing.

    AdamW alone learns less in the same number of steps.
    """
    torch.set_num_threads(1)
    network, chance = Network(start, seed), np.random.default_rng(seed)
    matrices = [
        *network.weights["mapping"],
        *network.weights["layers"],
        *network.weights["features"],
    ]
    others = [each for each in network.parameters() if all(each is not it for it in matrices)]
    optimisers = (
        torch.optim.Muon(matrices, rate, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    )
    order = np.empty(0, np.int64)
    for step in range(steps):
        if len(order) < BATCH:
            order = chance.permutation(len(samples.codes))
        value_loss, policy_loss = network.losses(samples.rows(order[:BATCH]))
        order = order[BATCH:]
        network.zero_grad()
        (value_loss + POLICY_WEIGHT * policy_loss).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 50, 1 - step / steps)
            optimiser.step()
    return network.arrays()
