"""What the two models make of rules, as numbers."""

import re
from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

from gitlessons.comparing.likeness import likeness
from gitlessons.comparing.offline import hub, layers
from gitlessons.comparing.offline.layers import Array

SUMMARIES = 8  # features that come before the reader's inner state
# It still shows whether two rules have one subject, which the last layers give up for their task.
_INNER_LAYER = 9
_BATCH = 20


def vectors(rules: list[str]) -> Array:
    """Of unit length, and rounded as the cache keeps them, so that caching changes no verdict."""
    found = _run(hub.EMBEDDER, [(rule,) for rule in rules], _embed)
    unit = found / np.linalg.norm(found, axis=1, keepdims=True)
    return np.asarray(unit, np.float16).astype(np.float32)


def features(pairs: list[tuple[str, str]], cosines: list[float]) -> Array:
    """A row for each pair, which is the same whichever rule comes first."""
    swapped = [(b, a) for a, b in pairs]
    both = _run(hub.READER, [*pairs, *swapped], _read).reshape(2, len(pairs), -1)
    logits, inner_states = both[:, :, :3], both[:, :, 3:]
    # To entailment and to contradiction, from neutral.
    leanings = logits[:, :, [0, 2]] - logits[:, :, [1]]
    surface = [_surface(*pair) for pair in pairs]
    return np.column_stack(
        [cosines, surface, leanings.min(0), leanings.max(0), inner_states.mean(0)]
    )


def is_cut_short(a: str, b: str) -> bool:
    return len(hub.load(hub.READER).tokenizer.encode(a, b).ids) >= hub.MAX_TOKENS


def _surface(a: str, b: str) -> list[float]:
    mine, theirs = (set(re.findall(r"\d+(?:[.,]\d+)*", rule)) for rule in (a, b))
    return [likeness(a, b), bool(mine and theirs and mine != theirs), bool(mine) != bool(theirs)]


def _embed(weights: layers.Weights, ids: Array, mask: Array) -> Array:
    return _mean(layers.bert(weights, ids, mask), mask)


def _read(weights: layers.Weights, ids: Array, mask: Array) -> Array:
    states = layers.deberta(weights, ids, mask)
    return np.hstack(
        [layers.entailment(weights, states[-1][:, 0]), _mean(states[_INNER_LAYER], mask)]
    )


def _mean(states: Array, mask: Array) -> Array:
    return np.asarray(states.mean(1, where=mask[:, :, None]))


def _run(
    release: hub.Release,
    texts: list[tuple[str, ...]],
    step: Callable[[layers.Weights, Array, Array], Array],
) -> Array:
    """Texts of like length go together, since padding costs as much as words do."""
    model = hub.load(release)
    tokens = [model.tokenizer.encode(*text).ids for text in texts]
    order = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
    by_length = [tokens[at] for at in order]
    batches = [by_length[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    # Threads gain little at this size, and on a busy machine they wait for each other.
    with threadpool_limits(1):
        rows = np.concatenate([step(model.weights, *padded(batch)) for batch in batches])
    return rows[np.argsort(order)]


def padded(batch: list[list[int]]) -> tuple[Array, Array]:
    """The tokens as one array, and which of its places hold one."""
    lengths = np.array([len(ids) for ids in batch])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, int)
    ids[mask] = np.concatenate(batch)
    return ids, mask
