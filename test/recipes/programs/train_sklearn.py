#!/usr/bin/env python
"""Trains scikit-learn's neural network on its bundled digits."""

import argparse

from record import record
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.01)
parser.add_argument("--hidden", type=int, default=32)
args = parser.parse_args()

x, y = load_digits(return_X_y=True)
model = MLPClassifier(
    (args.hidden,),
    learning_rate_init=args.lr,
    early_stopping=True,
    n_iter_no_change=3,
    verbose=True,
    random_state=0,
).fit(x / 16, y)

for step, (loss, score) in enumerate(zip(model.loss_curve_, model.validation_scores_, strict=True)):
    record("loss", step + 1, loss)
    record("Validation score", step + 1, score)
