"""The models, fetched by name from the Hugging Face hub into its usual cache."""

import json
import sys
from functools import cache
from typing import NamedTuple

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tokenizers import Tokenizer

from gitlessons.comparing.offline.layers import Weights
from gitlessons.model.errors import LessonsError
from gitlessons.model.text import plain, shorten

MAX_TOKENS = 128  # beyond this DeBERTa groups distances into buckets, which `layers` does not


class Release(NamedTuple):
    name: str
    revision: str  # the classifier is fitted to exactly these weights
    megabytes: int


EMBEDDER = Release(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
)
READER = Release(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    574,
)


class Model(NamedTuple):
    tokenizer: Tokenizer
    weights: Weights


@cache
def load(release: Release) -> Model:
    try:
        weights = _file(release, "model.safetensors")
        tokenizer = Tokenizer.from_file(_file(release, "tokenizer.json"))
        with open(_file(release, "config.json"), "rb") as file:
            model = Model(tokenizer, Weights(weights, json.load(file)))
    # The hub's errors have no common base, and tokenizers raises Exception itself.
    except Exception as error:
        hint = f"check the network and the disk, then: hf download {release.name} --force-download"
        raise LessonsError(
            f"{release.name} could not be loaded: {shorten(plain(str(error)))}", hint
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return model


def _file(release: Release, name: str) -> str:
    """Once it is there, the network is not touched.

    The hub's client draws the progress bar, on stderr.
    """
    path = try_to_load_from_cache(release.name, name, revision=release.revision)
    if isinstance(path, str):
        return path
    if name.endswith(".safetensors"):
        print(f"Fetching {release.name} ({release.megabytes} MB, once)", file=sys.stderr)
    return str(hf_hub_download(release.name, name, revision=release.revision))
