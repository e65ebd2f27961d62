"""With the real models, which the first run downloads. `make offline` installs what they need."""

import json
from pathlib import Path

import pytest
from gitlessons.comparing import cache
from gitlessons.comparing.pairs import lesson_for
from gitlessons.model.errors import LessonsError
from gitlessons.repo.git import open_clone

from tests.cli.test_compare import lines, relations
from tests.comparing import compare

pytest.importorskip("gitlessons.comparing.offline.judge", reason="the offline extra is not installed: make offline")

import numpy as np
from gitlessons.comparing.offline import features, hub, layers
from huggingface_hub.constants import HF_HUB_CACHE

RECORDING = json.loads((Path(__file__).parents[1] / "data/layers.json").read_text(encoding="utf-8"))
TOLERANCE = {"atol": 0.02, "rtol": 0.01}  # our GELU is an approximation
PAIRS = {
    ("Send reminders by email.", "Never send reminders by email."): "conflicts",
    ("Coupons are valid for 10 days.", "Los cupones son válidos durante 20 días."): "updates",
    ("Every chart needs a title.", "すべてのグラフにタイトルを付ける。"): "repeats",
    ("Every chart needs a title.", "Restart the queue workers after a deploy."): "compatible",
}


@pytest.fixture
def models():
    try:
        return [hub.load(source) for source in (hub.EMBEDDER, hub.READER)]
    except LessonsError as error:
        pytest.skip(str(error))


def test_each_kind_is_found_across_languages_with_no_network(models, plain):
    plain.git("config", "lessons.model", "offline")
    env = {"HF_HUB_CACHE": HF_HUB_CACHE, "HF_HUB_OFFLINE": "1"}
    result = plain.lessons("compare", "--stdin", stdin=lines(PAIRS), env=env)
    assert (relations(result), result.err) == (list(PAIRS.values()), "")


def test_models_that_cannot_be_fetched_are_a_problem(plain):
    plain.git("config", "lessons.model", "offline")
    result = plain.lessons("compare", "--stdin", stdin=lines(PAIRS), env={"HF_HUB_OFFLINE": "1"})
    assert relations(result) == ["unclear"] * 4
    assert result.err.count("could not be loaded") == 1


def test_a_second_comparison_runs_no_model(models, repo, monkeypatch):
    old, new = next(iter(PAIRS))
    others = [lesson_for(rule) for rule in (*(f"Shelf {number} holds paper" for number in range(30)), old)]
    clone = open_clone(str(repo.path))

    first = compare(lesson_for(new), others, "offline", clone)
    monkeypatch.delattr(hub, "load")

    assert first.relations[0][:3] == (old, "conflicts", "model")
    assert compare(lesson_for(new), others, "offline", clone) == first
    assert [len(cache.recall(clone, name)) for name in ("vectors", "verdicts")] == [32, 10]


def test_a_rule_too_long_to_be_read_is_not_called_compatible(models):
    found = compare(
        lesson_for("Charts have a title and a legend. " * 30), [lesson_for("Pay on time.")], "offline", None
    )
    assert len(found.relations) == 1


def recorded(name):
    return [case[name] for case in RECORDING["cases"]]


def recorded_batch(model):
    return features.padded([model.tokenizer.encode(*pair).ids for pair in recorded("pair")])


def mean_of_tokens(states, mask):
    return states.mean(1, where=mask[:, :, None])


def test_the_recording_is_of_the_models_in_use():
    assert RECORDING["revisions"] == [hub.EMBEDDER.revision, hub.READER.revision]


@pytest.mark.slow
def test_bert_agrees_with_transformers(models):
    embedder, _ = models
    ids, mask = recorded_batch(embedder)

    states = layers.bert(embedder.weights, ids, mask)

    np.testing.assert_allclose(mean_of_tokens(states, mask), recorded("bert"), **TOLERANCE)


@pytest.mark.slow
def test_deberta_agrees_with_transformers_after_each_layer(models):
    _, reader = models
    ids, mask = recorded_batch(reader)

    states = layers.deberta(reader.weights, ids, mask)
    logits = layers.entailment(reader.weights, states[-1][:, 0])

    means = np.stack([mean_of_tokens(state, mask) for state in states], axis=1)  # by text, layer and channel
    np.testing.assert_allclose(means[:, :, :: RECORDING["channel_step"]], recorded("deberta"), **TOLERANCE)
    np.testing.assert_allclose(logits, recorded("entailment"), **TOLERANCE)
