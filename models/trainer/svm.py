"""Fits the direct-relation classifier: a cost-sensitive linear SVM over named features."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from .stream import read_job

LEAST_COUNT = 3
LEAST_WEIGHT = 0.002


def main() -> None:
    job, stream = read_job()
    examples = list(stream)
    counts = Counter(name for example in examples for name in example["features"])
    common = [
        {name: value for name, value in each["features"].items() if counts[name] >= LEAST_COUNT} for each in examples
    ]
    labels = [example["label"] for example in examples]
    weights: list[tuple[str, list[float]]] = []
    if len(set(labels)) > 1 and any(common):
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform(common)
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        # "balanced" weighs each label inversely to its frequency.
        svm = LinearSVC(C=job["cost"], class_weight="balanced", fit_intercept=False, max_iter=5000, random_state=0)
        svm.fit(matrix, labels)
        table = np.zeros((job["labels"], matrix.shape[1]))
        table[svm.classes_] = svm.coef_ if len(svm.classes_) > 2 else np.vstack([-svm.coef_, svm.coef_])
        columns = zip(vectorizer.feature_names_, table.T.round(3), strict=True)
        weights = [(name, column.tolist()) for name, column in columns if abs(column).max() >= LEAST_WEIGHT]
    Path(job["file"]).write_text(json.dumps(weights, separators=(",", ":")))


if __name__ == "__main__":
    main()
