"""The data and the training loop that the programs of the converted Katib Experiments share."""

import json

import torch
from sklearn.datasets import load_digits
from torch import Tensor, nn

Data = tuple[Tensor, Tensor]


def single_quoted(text: str) -> object:
    """Reads JSON as Katib writes it into an argument."""
    return json.loads(text.replace("'", '"'))


def split() -> tuple[Data, Data]:
    """Returns images of 8 by 8 pixels with their labels: some to train on, and some to validate."""
    digits = load_digits()
    images = torch.tensor(digits.images, dtype=torch.float32).unsqueeze(1) / 16
    labels = torch.tensor(digits.target)
    return (images[:1280], labels[:1280]), (images[1280:], labels[1280:])


def train_epoch(model: nn.Module, optimizer: torch.optim.Optimizer, data: Data) -> None:
    for images, labels in zip(data[0].split(64), data[1].split(64), strict=True):
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(model(images), labels))
        optimizer.step()


def accuracy(model: nn.Module, data: Data) -> float:
    with torch.no_grad():
        return float((model(data[0]).argmax(1) == data[1]).float().mean())
