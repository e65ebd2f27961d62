"""A shortlist by meaning, then a verdict from a linear classifier.

benchmarks/fit.py makes classifier.json.
"""

import base64
import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from gitlessons.comparing import cache
from gitlessons.comparing.likeness import likeness
from gitlessons.comparing.offline import features, hub
from gitlessons.comparing.offline.layers import Array, softmax
from gitlessons.comparing.relation import CLEAR, ModelAnswer
from gitlessons.state.clone import Clone

CLASSIFIER = Path(__file__).with_name("classifier.json")
CLASSES = (*CLEAR, "compatible")
SHORTLIST = 10
_DIMENSIONS = 384


def closeness(a: str, b: str, cosine: float) -> float:
    return cosine + likeness(a, b) / 2


def verdict(chances: Array, low: float, high: float) -> ModelAnswer:
    """`chances` are those of CLASSES. Between the two thresholds the person decides."""
    related = 1 - float(chances[-1])
    if related < low:
        return ModelAnswer("compatible", related)
    if related < high:
        return ModelAnswer("unclear", related)
    return ModelAnswer(CLEAR[int(chances[:-1].argmax())], related)


class OfflineModel:
    def __init__(self, clone: Clone | None) -> None:
        self.clone = clone
        text = CLASSIFIER.read_text(encoding="utf-8")
        self.version = cache.key(hub.EMBEDDER.revision, hub.READER.revision, text)
        self.fitted = json.loads(text)
        self.cosines: dict[str, float] = {}

    def shortlist(self, new: str, others: list[str]) -> list[str]:
        mine, *theirs = self._vectors([new, *others])
        self.cosines = {
            rule: float(mine @ vector) for rule, vector in zip(others, theirs, strict=True)
        }
        closest = sorted(others, key=lambda rule: -closeness(new, rule, self.cosines[rule]))
        return closest[:SHORTLIST]

    def judge(self, new: str, others: list[str]) -> list[ModelAnswer]:
        """`others` come from the last shortlist.

        What was not read to its end is never called compatible.
        """
        rows = features.features(
            [(rule, new) for rule in others], [self.cosines[rule] for rule in others]
        )
        chances = softmax(rows @ np.array(self.fitted["weights"]).T + self.fitted["biases"])
        verdicts = []
        for rule, own_chances in zip(others, chances, strict=True):
            low = 0 if features.is_cut_short(rule, new) else self.fitted["low"]
            verdicts.append(verdict(own_chances, low, self.fitted["high"]))
        return verdicts

    def _vectors(self, rules: list[str]) -> list[Array]:
        keys = {rule: cache.key(hub.EMBEDDER.revision, rule) for rule in rules}
        known = cache.recall(self.clone, "vectors")
        cached = {rule: _unpacked(known.get(keys[rule])) for rule in rules}
        found = {rule: vector for rule, vector in cached.items() if vector is not None}
        if missing := [rule for rule in keys if rule not in found]:
            found |= zip(missing, features.vectors(missing), strict=True)
            cache.keep(
                self.clone,
                "vectors",
                {keys[rule]: _packed(vector) for rule, vector in found.items()},
            )
        return [found[rule] for rule in rules]


def _packed(vector: Array) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()


def _unpacked(entry: object) -> Array | None:
    with suppress(ValueError):
        vector = np.frombuffer(base64.b64decode(str(entry)), "<f2")
        return vector.reshape(_DIMENSIONS).astype(np.float32)
    return None
