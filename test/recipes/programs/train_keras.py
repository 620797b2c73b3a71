#!/usr/bin/env python
"""Trains a small Keras network on scikit-learn's bundled digits."""

import argparse

import keras
from record import record
from sklearn.datasets import load_digits

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.01)
parser.add_argument("--hidden", type=int, default=32)
parser.add_argument("--epochs", type=int, default=27)
args = parser.parse_args()


def save(epoch: int, logs: dict[str, float]) -> None:
    for metric, value in logs.items():
        record(metric, epoch + 1, value)


keras.utils.set_random_seed(0)
x, y = load_digits(return_X_y=True)
model = keras.Sequential(
    [keras.layers.Dense(args.hidden, activation="relu"), keras.layers.Dense(10, "softmax")]
)
model.compile(keras.optimizers.Adam(args.lr), "sparse_categorical_crossentropy", metrics=["acc"])
model.fit(
    x / 16,
    y,
    epochs=args.epochs,
    validation_split=0.2,
    callbacks=[keras.callbacks.LambdaCallback(on_epoch_end=save)],
)
