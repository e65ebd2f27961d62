"""Record what transformers makes of a few texts, for the test of comparing/offline/layers.py.

    python -m benchmarks.record_layers

It needs PyTorch and transformers. Run it again only when a model in comparing/offline/hub.py changes.
"""

import json
from pathlib import Path

import torch
import transformers
from gitlessons.comparing.offline import hub

RECORDING = Path(__file__).parents[1] / "tests" / "data" / "layers.json"
PAIRS = [
    ("Send reminders by email.", "Never send reminders by email."),
    ("Coupons are valid for 10 days.", "Los cupones son válidos durante 20 días."),
    ("Every chart needs a title.", "すべてのグラフにタイトルを付ける。"),
    ("Every chart needs a title.", "Restart the queue workers after a deploy."),
    ("Charts have a title and a legend. " * 30, "Pay on time."),  # as long as a text can get
]
CHANNEL_STEP = 64  # each layer mixes all channels, so a few of them show a fault


def run(kind, release, pair):
    """One pair alone, so that the test's padded batch is compared with texts that had no padding."""
    ids = hub.load(release).tokenizer.encode(*pair).ids
    model = kind.from_pretrained(release.name, revision=release.revision, dtype=torch.float32)
    with torch.inference_mode():
        return model(torch.tensor([ids]), output_hidden_states=True)


def rounded(vector):
    return [round(number, 4) for number in vector.tolist()]


def sample(state):
    """Some channels of the mean over the tokens, which is what the features use."""
    return rounded(state[0].mean(0)[::CHANNEL_STEP])


def record(pair):
    embedded = run(transformers.AutoModel, hub.EMBEDDER, pair)
    read = run(transformers.AutoModelForSequenceClassification, hub.READER, pair)
    return {
        "pair": pair,
        "bert": rounded(embedded.last_hidden_state[0].mean(0)),
        "deberta": [sample(state) for state in read.hidden_states[1:]],
        "entailment": rounded(read.logits[0]),
    }


def main():
    recording = {
        "made_with": {"torch": torch.__version__, "transformers": transformers.__version__},
        "revisions": [hub.EMBEDDER.revision, hub.READER.revision],
        "channel_step": CHANNEL_STEP,
        "cases": [record(pair) for pair in PAIRS],
    }
    RECORDING.write_text(json.dumps(recording, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
