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
    RECEIVED_UNIT,
    SCORE_UNIT,
    WEIGHT_UNIT,
    Array,
    messages,
    row_of,
    set_row,
)
from training.spatial_samples import NO_CHOICE, POINTS, SpatialSamples, links_of

BATCH = 1024
HIDDEN = 128
POLICY_WEIGHT = 0.12
TEACHER_SHARE = 0.6
"""How much of a target comes from the teacher, if there is one. The rest is from the games."""
Arrays = Mapping[str, Array]


def random_network(seed: int, lanes: int = LANES, hidden: int = HIDDEN) -> dict[str, Array]:
    """Only a network of `LANES` can play. `hidden` costs nothing once the codebook is made."""
    shapes = {
        "features": (2, MESSAGE_FEATURES, hidden),
        "mapping": (2, hidden, (MESSAGE_REACH + 1) * lanes),
        "mapping_biases": (2, (MESSAGE_REACH + 1) * lanes),
        "layers": (3, lanes, lanes),
        "layer_biases": (6, lanes),
        "value": (lanes,),
    }
    chance, arrays = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        weights = chance.normal(0, 0.02 if "bias" in name else 0.1, shape) * _scale(name, lanes)
        arrays[name] = np.rint(weights * WEIGHT_UNIT).astype(np.int64)
    return arrays


def enlarged(small: Arrays, seed: int, lanes: int, hidden: int) -> dict[str, Array]:
    """A larger network that says the same, since nothing listens to its new units yet."""
    large, old = random_network(seed, lanes, hidden), len(small["value"])
    mapping = large["mapping"].reshape(2, hidden, -1, lanes)
    mapping[..., :old] = large["layers"][..., :old] = large["value"][:] = 0
    large["layers"][2] = large["layer_biases"][1] = 0
    for name, array in small.items():
        if name.startswith("mapping"):
            array = array.reshape(*array.shape[:-1], -1, old)
        room = (
            large[name].reshape(*large[name].shape[:-1], -1, lanes)
            if name.startswith("mapping")
            else large[name]
        )
        room[tuple(map(slice, array.shape))] = array
    return large


def _scale(name: str, lanes: int) -> Any:
    """A point hears far more messages than it sends, so those of others start quieter."""
    loudness = np.repeat(np.array([0.5] + [0.15] * MESSAGE_REACH, np.float32), lanes)
    return loudness if name.startswith("mapping") else 1


@numba.njit  # type: ignore[untyped-decorator]
def _add_rows(rows: Array, sources: Array, targets: Array, count: int) -> Array:
    sums, parts = np.zeros((count, rows.shape[1]), np.float32), rows.shape[1] // LANES
    for link in range(len(sources)):
        for part in range(parts):
            source, target = sources[link] * parts + part, targets[link] * parts + part
            set_row(sums, target, row_of(sums, target) + row_of(rows, source))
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
    def __init__(self, arrays: Arrays) -> None:
        super().__init__()
        self._shapes = {name: array.shape for name, array in arrays.items()}
        self._lanes, self.weights = len(arrays["value"]), torch.nn.ParameterDict()
        for name, array in arrays.items():
            start = torch.tensor(array / WEIGHT_UNIT / _scale(name, self._lanes)).float()
            # Muon steps whole matrices, so each is a parameter of its own.
            parts = start if start.dim() == 3 else start[None]
            self.weights[name] = torch.nn.ParameterList(part.clone() for part in parts)
        self._features = torch.from_numpy(messages()[1])

    def arrays(self) -> dict[str, Array]:
        """The weights as they are stored."""
        arrays = {}
        for name, shape in self._shapes.items():
            weights = torch.stack([*self.weights[name]]).detach().view(shape).numpy()
            arrays[name] = np.rint(weights * _scale(name, self._lanes) * WEIGHT_UNIT).astype(
                np.int64
            )
        return arrays

    def _codebook(self, sent: Array) -> torch.Tensor:
        roles, numbers = map(torch.from_numpy, np.divmod(sent, MESSAGES))
        features = self._features[numbers] + roles[:, None] * MESSAGE_FEATURES
        embeddings = torch.cat([*self.weights["features"]])
        hidden = functional.embedding_bag(features, embeddings, mode="sum").relu()
        loudness = torch.from_numpy(_scale("mapping", self._lanes))
        mapping = torch.cat([each * loudness for each in self.weights["mapping"]], dim=1)
        biases = (self.weights["mapping_biases"][0] * loudness).flatten()
        vectors = torch.addmm(biases, hidden, mapping).view(-1, self._lanes)
        # Rounded to bytes as in the engine, so that training allows for it.
        return torch.fake_quantize_per_tensor_affine(vectors, 1 / RECEIVED_UNIT, 0, -127, 127)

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

    def losses(
        self, batch: SpatialSamples, teacher: "Network | None" = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The cross-entropy of the value, and of the policy."""
        odds, logits = self(batch)
        targets, choices = torch.from_numpy(batch.targets), torch.from_numpy(batch.choices)
        policy_loss = functional.cross_entropy(logits, choices, ignore_index=NO_CHOICE)
        if teacher:
            with torch.no_grad():
                taught_odds, taught_logits = teacher(batch)
            targets = targets.lerp(taught_odds.sigmoid(), TEACHER_SHARE)
            taught_loss = functional.cross_entropy(logits, taught_logits.softmax(dim=1))
            policy_loss = policy_loss.lerp(taught_loss, TEACHER_SHARE)
        return functional.binary_cross_entropy_with_logits(odds, targets), policy_loss


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    """Steps each matrix along its momentum, made nearly orthogonal (Jordan and others, 2024).

    PyTorch's own works in bfloat16, which is many times slower on a processor that lacks it.
    """

    def __init__(self, matrices: list[torch.Tensor], rate: float) -> None:
        super().__init__(matrices, {"lr": rate})

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            slope = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            size = 0.2 * max(matrix.shape) ** 0.5  # As large as a step of AdamW at this rate.
            matrix.data.mul_(1 - 0.04 * rate).sub_(_orthogonal(slope), alpha=rate * size)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Five Newton-Schulz steps bring every singular value near 1."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def fit(
    samples: SpatialSamples,
    start: Arrays,
    seed: int,
    steps: int,
    rate: float,
    teacher: Arrays | None = None,
) -> dict[str, Array]:
    """Muon for the matrices and AdamW for the rest, at a rate that warms up and falls to nothing.

    AdamW alone learns less in the same number of steps.
    """
    torch.set_num_threads(1)
    network, chance = Network(start), np.random.default_rng(seed)
    teaching = Network(teacher) if teacher else None
    matrices = [
        *network.weights["mapping"],
        *network.weights["layers"],
        *network.weights["features"],
    ]
    others = [each for each in network.parameters() if all(each is not it for it in matrices)]
    optimisers = (
        Muon(matrices, rate),
        torch.optim.AdamW(others, rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
    )
    order = np.empty(0, np.int64)
    for step in range(steps):
        if len(order) < BATCH:
            order = chance.permutation(len(samples.codes))
        value_loss, policy_loss = network.losses(samples.rows(order[:BATCH]), teaching)
        order = order[BATCH:]
        network.zero_grad()
        (value_loss + POLICY_WEIGHT * policy_loss).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 30, 1 - step / steps)
            optimiser.step()
    return network.arrays()
