#!/usr/bin/env python
"""Boosts trees with LightGBM on generated data."""

import argparse

import lightgbm
from record import record
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.1)
parser.add_argument("--leaves", type=int, default=31)
parser.add_argument("--rounds", type=int, default=810)
args = parser.parse_args()

x, y = make_classification(20_000, n_features=40, n_informative=20, flip_y=0.05, random_state=0)
x_train, x_valid, y_train, y_valid = train_test_split(x, y, random_state=0)
train = lightgbm.Dataset(x_train, y_train)


def save(env: lightgbm.callback.CallbackEnv) -> None:
    for data, metric, value, *_ in env.evaluation_result_list:
        record(f"{data}'s {metric}", env.iteration + 1, value)


lightgbm.train(
    {"objective": "binary", "metric": "auc", "learning_rate": args.lr, "num_leaves": args.leaves},
    train,
    num_boost_round=args.rounds,
    valid_sets=[train, train.create_valid(x_valid, y_valid)],
    valid_names=["train", "valid"],
    callbacks=[save, lightgbm.log_evaluation(10)],
)
