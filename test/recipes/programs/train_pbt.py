#!/usr/bin/env python
"""Trains one stretch of a population, from the checkpoint of the trial's parent."""

import argparse
import os
from pathlib import Path

import torch
from digits import accuracy, split, train_epoch
from record import record
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--checkpoint", type=Path)
args = parser.parse_args()

torch.manual_seed(0)
training, validation = split()
model = nn.Sequential(nn.Flatten(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))
if parent := os.environ["OPTJOB_PARENT_TRIAL_NAME"]:
    model.load_state_dict(torch.load(args.checkpoint / parent))
record("start", None, accuracy(model, validation))

train_epoch(model, torch.optim.Adam(model.parameters(), lr=args.lr), training)
torch.save(model.state_dict(), args.checkpoint / os.environ["OPTJOB_TRIAL_NAME"])
result = accuracy(model, validation)
record("accuracy", None, result)
print(f"Validation-accuracy={result:.4f}")
