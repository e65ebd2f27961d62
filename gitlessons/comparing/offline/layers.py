"""The forward passes of BERT and DeBERTa-v3.

transformers has both, but it takes most of the time that a comparison may, just to start, and
brings in gigabytes of PyTorch. A test holds these to its results.
"""

from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Array = NDArray[Any]
Scores = Callable[[str, Array, Array], Array]  # from a layer's name, its queries and its keys


class Config(TypedDict):
    """What is used of a model's config.json."""

    layer_norm_eps: float
    num_attention_heads: int
    num_hidden_layers: int
    position_buckets: int  # only DeBERTa has it


class Weights:
    def __init__(self, path: str, config: Config) -> None:
        self.config = config
        self._file: Any = safe_open(path, framework="numpy")
        self._read: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._read:
            self._read[name] = self._file.get_tensor(name).astype(np.float32, copy=False)
        return self._read[name]

    def rows(self, name: str, ids: Array) -> Array:
        """The table of words is most of a model, and few of its rows are needed."""
        table = self._file.get_slice(name)
        wanted, places = np.unique(ids.ravel(), return_inverse=True)
        rows = np.concatenate([table[row : row + 1] for row in wanted.tolist()]).astype(np.float32)
        return rows[places.reshape(ids.shape)]

    def linear(self, name: str, x: Array) -> Array:
        flat: Array = x.reshape(-1, x.shape[-1]) @ self[f"{name}.weight"].T + self[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def norm(self, name: str, x: Array) -> Array:
        centred = x - x.mean(-1, keepdims=True)
        variance = (centred * centred).mean(-1, keepdims=True)
        spread = np.sqrt(variance + self.config["layer_norm_eps"])
        return np.asarray(centred / spread * self[f"{name}.weight"] + self[f"{name}.bias"])

    def heads(self, name: str, x: Array) -> Array:
        """By text, head, token and channel."""
        count = self.config["num_attention_heads"]
        return self.linear(name, x).reshape(*x.shape[:2], count, -1).swapaxes(1, 2)


def softmax(x: Array) -> Array:
    raised = np.exp(x - x.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def _gelu(x: Array) -> Array:
    """The tanh approximation, since NumPy has no erf."""
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x))))


def _layer(
    weights: Weights, name: str, suffix: str, x: Array, mask: Array, scores: Scores
) -> Array:
    own = f"{name}.attention.self"
    query, key, value = (
        weights.heads(f"{own}.{part}{suffix}", x) for part in ("query", "key", "value")
    )
    attention = softmax(np.where(mask[:, None, None, :], scores(own, query, key), -1e9))
    attended = (attention @ value).swapaxes(1, 2).reshape(x.shape)
    mixed = weights.linear(f"{name}.attention.output.dense", attended)
    x = weights.norm(f"{name}.attention.output.LayerNorm", x + mixed)
    wide = _gelu(weights.linear(f"{name}.intermediate.dense", x))
    return weights.norm(
        f"{name}.output.LayerNorm", x + weights.linear(f"{name}.output.dense", wide)
    )


def bert(weights: Weights, ids: Array, mask: Array) -> Array:
    """A vector for each token of each text."""

    def scores(name: str, query: Array, key: Array) -> Array:
        return np.asarray(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5)

    words = weights.rows("embeddings.word_embeddings.weight", ids)
    token_type = weights["embeddings.token_type_embeddings.weight"][0]
    positions = weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
    x = weights.norm("embeddings.LayerNorm", words + token_type + positions)
    for layer in range(weights.config["num_hidden_layers"]):
        x = _layer(weights, f"encoder.layer.{layer}", "", x, mask, scores)
    return x


def deberta(weights: Weights, ids: Array, mask: Array) -> list[Array]:
    """After each layer, a vector for each token of each text."""
    length, middle = ids.shape[1], weights.config["position_buckets"]
    table = weights["deberta.encoder.rel_embeddings.weight"]
    in_reach = table[None, middle - length : middle + length]
    distances = weights.norm("deberta.encoder.LayerNorm", in_reach)
    rows, columns = np.indices((length, length))
    apart = rows - columns + length

    def scores(name: str, query: Array, key: Array) -> Array:
        """Content against content, and each side's content against the distance between them."""
        distance_keys = weights.heads(f"{name}.key_proj", distances).swapaxes(2, 3)
        distance_queries = weights.heads(f"{name}.query_proj", distances).swapaxes(2, 3)
        by_query = (query @ distance_keys)[:, :, rows, apart]
        by_key = (key @ distance_queries)[:, :, columns, apart]
        total = query @ key.swapaxes(2, 3) + by_query + by_key
        return np.asarray(total / (3 * query.shape[-1]) ** 0.5)

    words = weights.rows("deberta.embeddings.word_embeddings.weight", ids)
    states = [weights.norm("deberta.embeddings.LayerNorm", words)]
    for layer in range(weights.config["num_hidden_layers"]):
        states.append(
            _layer(weights, f"deberta.encoder.layer.{layer}", "_proj", states[-1], mask, scores)
        )
    return states[1:]


def entailment(weights: Weights, first_tokens: Array) -> Array:
    """DeBERTa's logits for entailment, neutral and contradiction."""
    return weights.linear("classifier", _gelu(weights.linear("pooler.dense", first_tokens)))
