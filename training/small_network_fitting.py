"""Gradient descent for the evaluation and the priors, and their rounding to integers."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import special

from engine.kernels import (
    CEILING,
    COUNTED,
    EMBEDDINGS,
    FEATURES,
    FINE,
    LANES,
    OUTPUT_UNIT,
    PRIOR_PARTS,
    PRIOR_UNIT,
    SCORE_UNIT,
    SECOND_LAYER,
    STORED_UNIT,
    UNIT,
    Array,
    blank_features,
)
from training.small_network_samples import Samples, features_of_kinds

Arrays = dict[str, Array]
BATCH = 256
_COUNTS = 8 * COUNTED + (COUNTED + 1) ** 2


def _descend(
    weights: Arrays,
    slopes: Callable[[Array], Arrays],
    rows: int,
    epochs: int,
    rate: float,
    decays: Mapping[str, float],
    chance: np.random.Generator,
) -> None:
    """AdamW over shuffled batches, with a rate that warms up and then falls to nothing."""
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    batches = max(1, rows // BATCH)
    for epoch in range(epochs):
        for step, batch in enumerate(np.array_split(chance.permutation(rows), batches), 1):
            done = epoch * batches + step
            now = rate * min(1, done / 50) * (1 - done / (epochs * batches))
            for name, slope in slopes(batch).items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope * slope - squares[name])
                pull = means[name] / (np.sqrt(squares[name]) + 1e-6)
                weights[name] -= now * (pull + decays.get(name, 0.0) * weights[name])


def _rounded(array: Array, unit: float) -> Array:
    return np.asarray(np.round(array * unit), np.int64)


def fit_value(samples: Samples, seed: int, epochs: int = 16, decay: float = 0.3) -> Arrays:
    """The sum of shapes first, so that its terms can be read, then the network on what is left."""
    chance, targets = np.random.default_rng(seed), samples.targets
    some = samples.features[:: 1 + len(targets) // 20_000].astype(np.float32)
    centre, scale = some.mean(axis=0), 1 / np.sqrt(some.var(axis=0) + 1)
    scale.reshape(2, FEATURES)[:, blank_features()] = 0

    def inputs(batch: Array) -> Array:
        return np.asarray((samples.features[batch] - centre) * scale)

    def normal(spread: float, *shape: int) -> Array:
        return (spread * chance.normal(size=shape)).astype(np.float32)

    weights = {
        "shapes": normal(0, 2 * FEATURES),
        "counts": normal(0, _COUNTS),
        "first": normal(0.03, 2 * FEATURES, LANES) * (centre > 0)[:, None],
        "first_biases": normal(0, LANES),
        "second": normal(LANES**-0.5, LANES, SECOND_LAYER),
        "second_biases": normal(0, SECOND_LAYER) + 0.1,
        "output": normal(0.1, SECOND_LAYER),
    }

    def summed(batch: Array, rows: Array) -> Array:
        return np.asarray(
            rows @ weights["shapes"] + weights["counts"][samples.counts[batch]].sum(1)
        )

    def sum_slopes(batch: Array) -> Arrays:
        rows = inputs(batch)
        errors = (special.expit(summed(batch, rows)) - targets[batch]) / len(batch)
        counts = samples.counts[batch]
        by_count = np.bincount(counts.ravel(), np.repeat(errors, counts.shape[1]), _COUNTS)
        return {"shapes": errors @ rows, "counts": by_count}

    def network_slopes(batch: Array) -> Arrays:
        rows, top = inputs(batch), CEILING / UNIT
        first = np.clip(rows @ weights["first"] + weights["first_biases"], 0, top)
        second = np.maximum(first @ weights["second"] + weights["second_biases"], 0)
        odds = summed(batch, rows) + second @ weights["output"]
        errors = (special.expit(odds) - targets[batch]) / len(batch)
        at_second = np.outer(errors, weights["output"]) * (second > 0)
        at_first = at_second @ weights["second"].T * ((first > 0) & (first < top))
        return {
            "first": rows.T @ at_first,
            "first_biases": at_first.sum(axis=0),
            "second": first.T @ at_second,
            "second_biases": at_second.sum(axis=0),
            "output": errors @ second,
        }

    decays = {"shapes": 0.05, "counts": 0.05, "first": decay, "second": decay}
    _descend(weights, sum_slopes, len(targets), epochs // 3, 0.006, decays, chance)
    _descend(weights, network_slopes, len(targets), epochs, 0.004, decays, chance)

    # Fold the centring and scaling of the inputs into the weights.
    shapes, first = weights["shapes"] * scale, weights["first"] * scale[:, None]
    pressure, race = np.split(weights["counts"], [8 * COUNTED])
    fine = SCORE_UNIT * FINE
    return {
        "mover": _rounded(shapes[:FEATURES], fine),
        "waiter": _rounded(-shapes[FEATURES:], fine),
        "pressure": _rounded(pressure.reshape(2, COUNTED, 4) * [[[1]], [[-1]]], fine),
        "race": _rounded((race - centre @ shapes).reshape(COUNTED + 1, -1), fine),
        "first": _rounded(np.hstack(np.split(first, 2)), STORED_UNIT),
        "first_biases": _rounded(weights["first_biases"] - centre @ first, UNIT),
        "second": _rounded(weights["second"].T, UNIT),
        "second_biases": _rounded(weights["second_biases"], UNIT * UNIT),
        "output": _rounded(weights["output"], SCORE_UNIT * OUTPUT_UNIT),
    }


def fit_prior(samples: Samples, start: Mapping[str, Array], seed: int, epochs: int = 3) -> Arrays:
    """A softmax over each position's candidates, towards the move that the search chose."""
    by_kind, sizes = features_of_kinds(), samples.move_counts
    firsts = np.cumsum(sizes) - sizes
    weights = {name: start[name] / PRIOR_UNIT for name in PRIOR_PARTS}

    def slopes(batch: Array) -> Arrays:
        counts = sizes[batch]
        starts = np.cumsum(counts) - counts
        rows = np.arange(counts.sum()) + np.repeat(firsts[batch] - starts, counts)
        attack, defence, *indices = samples.moves[rows].T.astype(np.intp)
        others = np.concatenate([weights["both"].ravel(), weights["near"].ravel()])
        odds = (by_kind @ weights["attack"])[attack] + (by_kind @ weights["defence"])[defence]
        errors = np.exp(odds + sum(others[each] for each in indices))
        errors /= np.repeat(np.add.reduceat(errors, starts), counts)
        errors[starts + samples.choices[batch]] -= 1
        rest = np.sum([np.bincount(each, errors, len(others)) for each in indices], axis=0)
        both, near = np.split(rest, [weights["both"].size])
        return {
            "attack": by_kind.T @ np.bincount(attack, errors, EMBEDDINGS),
            "defence": by_kind.T @ np.bincount(defence, errors, EMBEDDINGS),
            "both": both.reshape(weights["both"].shape),
            "near": near.reshape(weights["near"].shape),
        }

    _descend(weights, slopes, len(sizes), epochs, 0.01, {}, np.random.default_rng(seed))
    return {name: _rounded(array, PRIOR_UNIT) for name, array in weights.items()}
