#!/usr/bin/env python
"""Builds and trains the network that the two arguments of Katib's ENAS describe."""

import argparse
from typing import Any

import torch
from digits import accuracy, single_quoted, split, train_epoch
from record import record
from torch import Tensor, nn


class Network(nn.Module):  # type: ignore[misc]
    """Each layer is its operation's number, and then a flag for each earlier input that it sees."""

    def __init__(self, architecture: list[list[int]], config: dict[str, Any]) -> None:
        super().__init__()
        self.sources = [
            [i for i, skip in enumerate(layer[1:]) if skip] + [depth]
            for depth, layer in enumerate(architecture)
        ]
        self.layers = nn.ModuleList()
        channels = [config["input_sizes"][-1]]
        for layer, sources in zip(architecture, self.sources, strict=True):
            options = config["embedding"][str(layer[0])]["opt_params"]
            inputs = sum(channels[i] for i in sources)
            channels.append(int(options["num_filter"]))
            size = int(options["filter_size"])
            self.layers.append(nn.Conv2d(inputs, channels[-1], size, padding="same"))
        self.head = nn.Linear(64 * channels[-1], config["output_sizes"][-1])

    def forward(self, images: Tensor) -> Tensor:
        outputs = [images]
        for layer, sources in zip(self.layers, self.sources, strict=True):
            outputs.append(layer(torch.cat([outputs[i] for i in sources], 1)).relu())
        return self.head(outputs[-1].flatten(1))


parser = argparse.ArgumentParser()
parser.add_argument("--architecture", type=single_quoted)
parser.add_argument("--nn_config", type=single_quoted)
args = parser.parse_args()

torch.manual_seed(0)
training, validation = split()
model = Network(args.architecture, args.nn_config)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for _ in range(2):
    train_epoch(model, optimizer, training)
    result = accuracy(model, validation)
    record("accuracy", None, result)
    print(f"Validation-Accuracy={result:.4f}")
record("operation", None, args.architecture[1][0])
record("inputs", None, len(model.sources[1]))
