#!/usr/bin/env python
"""Searches the operation of each layer by gradient descent, from the arguments of Katib's DARTS."""

import argparse

import torch
from digits import accuracy, single_quoted, split, train_epoch
from record import record
from torch import Tensor, nn

CHANNELS = 4


def operation(name: str) -> nn.Module:
    if name == "skip_connection":
        return nn.Identity()
    size = int(name[-1])
    if name.startswith("max_pooling"):
        return nn.MaxPool2d(size, stride=1, padding=size // 2)
    return nn.Sequential(nn.Conv2d(CHANNELS, CHANNELS, size, padding="same"), nn.ReLU())


class Mixture(nn.Module):  # type: ignore[misc]
    """A layer that is all operations at once, with weights that are learnt."""

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.operations = nn.ModuleList(map(operation, names))
        self.alpha = nn.Parameter(torch.zeros(len(names)))

    def forward(self, x: Tensor) -> Tensor:
        results = torch.stack([op(x) for op in self.operations], dim=-1)
        return results @ self.alpha.softmax(0)


parser = argparse.ArgumentParser()
parser.add_argument("--algorithm-settings", type=single_quoted)
parser.add_argument("--search-space", type=single_quoted)
parser.add_argument("--num-layers", type=int)
args = parser.parse_args()
settings = args.algorithm_settings

torch.manual_seed(0)
training, validation = split()
mixtures = [Mixture(args.search_space) for _ in range(args.num_layers)]
model = nn.Sequential(
    nn.Conv2d(1, CHANNELS, 3, padding="same"), *mixtures, nn.Flatten(), nn.Linear(64 * CHANNELS, 10)
)
weights = [p for name, p in model.named_parameters() if not name.endswith("alpha")]
of_weights = torch.optim.SGD(weights, float(settings["w_lr"]), float(settings["w_momentum"]))
of_alphas = torch.optim.Adam([m.alpha for m in mixtures], float(settings["alpha_lr"]))
for _ in range(int(settings["num_epochs"])):
    train_epoch(model, of_weights, training)
    train_epoch(model, of_alphas, validation)

result = accuracy(model, validation)
record("accuracy", None, 100 * result)
print(f"Final best Prec@1 = {result:.4%}")
chosen = ",".join(args.search_space[int(m.alpha.argmax())] for m in mixtures)
print(f"Best-Genotype=Genotype(normal=[{chosen}])")
