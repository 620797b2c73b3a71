#!/usr/bin/env python
"""Boosts trees with XGBoost on generated data, with a validation set or with cross-validation."""

import argparse

import xgboost
from record import record
from sklearn.datasets import make_friedman1
from sklearn.model_selection import train_test_split

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.3)
parser.add_argument("--depth", type=int, default=4)
parser.add_argument("--cv", action="store_true")
args = parser.parse_args()

x, y = make_friedman1(2000, noise=1, random_state=0)
if args.cv:
    parameters = {"eta": args.lr, "max_depth": args.depth}
    history = xgboost.cv(parameters, xgboost.DMatrix(x, y), 20, verbose_eval=True, as_pandas=False)
    series = {f"{data}-rmse": history[f"{data}-rmse-mean"] for data in ("train", "test")}
else:
    x_train, x_valid, y_train, y_valid = train_test_split(x, y, random_state=0)
    model = xgboost.XGBRegressor(
        n_estimators=1000, early_stopping_rounds=10, learning_rate=args.lr, max_depth=args.depth
    )
    model.fit(x_train, y_train, eval_set=[(x_train, y_train), (x_valid, y_valid)])
    # The model that it keeps is ten rounds short of the last that it prints.
    kept = model.best_iteration + 1
    series = {f"{data}-rmse": m["rmse"][:kept] for data, m in model.evals_result().items()}

for metric, values in series.items():
    for step, value in enumerate(values):
        record(metric, step, value)
