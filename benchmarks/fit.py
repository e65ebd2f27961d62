"""Fit the offline model's classifier to tests/data/pairs*.jsonl, and write it into the package.

    python -m benchmarks.fit

It needs the `offline` extra and scikit-learn, and takes some minutes. It never reads benchmarks/unseen/.
"""

import json
from pathlib import Path

import numpy as np
from benchmarks.accuracy import read_cases, score_kinds, show
from gitlessons.comparing.offline import features, judge
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

DATA = Path(__file__).parents[1] / "tests" / "data"
MISSED, FORCED = 0.025, 0.015  # the shares that the thresholds are set for; the targets are 8% and 5%
INNER_SCALE = 0.08  # holds the reader's 768 inner features back, or they would be learnt by heart
NEIGHBOUR = 3  # nearer ones are too often really related


def neighbours(cases, pool, cosine):
    """Most of a real shortlist is near in topic and no more. Such pairs are made here, and taken as compatible."""
    for new in (case["new"] for case in cases):
        ranked = sorted({case["active"] for case in pool}, key=lambda a: (-judge.closeness(a, new, cosine(a, new)), a))
        yield {"active": ranked[NEIGHBOUR], "new": new, "label": "compatible"}


def fitted(rows, labels, labelled):
    """The classifier, and each row's chances when it is left out. The first `labelled` rows set the thresholds."""
    scale = np.where(np.arange(rows.shape[1]) < features.SUMMARIES, 1, INNER_SCALE) / rows.std(0)
    scaled, model = (rows - rows.mean(0)) * scale, LogisticRegression(max_iter=1000)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    chances = cross_val_predict(model, scaled, labels, cv=folds, method="predict_proba")
    related, is_related = 1 - chances[:labelled, -1], labels[:labelled] != judge.CLASSES.index("compatible")
    weights = model.fit(scaled, labels).coef_ * scale
    return {
        "low": round(np.quantile(related[is_related], MISSED), 3),
        "high": round(np.quantile(related[~is_related], 1 - FORCED), 3),
        "biases": (model.intercept_ - weights @ rows.mean(0)).round(5).tolist(),
        "weights": weights.round(5).tolist(),
    }, chances


def main():
    first, more = (read_cases(DATA / name) for name in ("pairs.jsonl", "pairs-more.jsonl"))
    rules = sorted({case[side] for case in first + more for side in ("active", "new")})
    vectors = dict(zip(rules, features.vectors(rules), strict=True))

    def cosine(a, b):
        return float(vectors[a] @ vectors[b])

    cases = [*first, *more, *neighbours(first, more, cosine), *neighbours(more[::3], first, cosine)]
    pairs, labelled = [(case["active"], case["new"]) for case in cases], len(first + more)
    rows = features.features(pairs, [cosine(*pair) for pair in pairs])
    classifier, chances = fitted(rows, np.array([judge.CLASSES.index(case["label"]) for case in cases]), labelled)
    judge.CLASSIFIER.write_text(json.dumps(classifier) + "\n")

    kinds = [judge.verdict(each, classifier["low"], classifier["high"]).kind for each in chances]
    for title, part in (("labelled pairs", slice(labelled)), ("made neighbours", slice(labelled, None))):
        print(f"{title}, cross-validated")
        show(score_kinds(cases[part], kinds[part]))


if __name__ == "__main__":
    main()
