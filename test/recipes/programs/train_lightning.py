#!/usr/bin/env python
"""Trains a small Lightning module on scikit-learn's bundled digits."""

import argparse

import lightning
import torch
from lightning.pytorch.callbacks import TQDMProgressBar
from lightning.pytorch.loggers import CSVLogger, TensorBoardLogger
from record import record
from sklearn.datasets import load_digits
from torch.utils.data import DataLoader, TensorDataset, random_split

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.01)
parser.add_argument("--hidden", type=int, default=32)
parser.add_argument("--epochs", type=int, default=28)
parser.add_argument("--batch", type=int, default=32)
parser.add_argument("--tqdm", action="store_true", help="the bar that is the default without rich")
parser.add_argument("--validate", action="store_true", help="end with Trainer.validate")
parser.add_argument("--logs", default=".", help="where the loggers write")
args = parser.parse_args()


class Classifier(lightning.LightningModule):
    def __init__(self) -> None:
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Linear(64, args.hidden), torch.nn.ReLU(), torch.nn.Linear(args.hidden, 10)
        )

    def training_step(self, batch: list[torch.Tensor]) -> torch.Tensor:
        return torch.nn.functional.cross_entropy(self.layers(batch[0]), batch[1])

    def validation_step(self, batch: list[torch.Tensor]) -> None:
        self.log("val_loss", self.training_step(batch), prog_bar=True)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), args.lr)


class Save(lightning.Callback):
    def on_validation_end(self, trainer: lightning.Trainer, _: lightning.LightningModule) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking:
            record("val_loss", trainer.current_epoch, trainer.callback_metrics["val_loss"])


torch.manual_seed(0)
x, y = load_digits(return_X_y=True)
data = TensorDataset(torch.tensor(x / 16, dtype=torch.float32), torch.tensor(y))
train, valid = (DataLoader(part, args.batch) for part in random_split(data, [0.8, 0.2]))
model = Classifier()
trainer = lightning.Trainer(
    max_epochs=args.epochs,
    callbacks=[Save(), *([TQDMProgressBar()] if args.tqdm else [])],
    logger=[CSVLogger(args.logs, "csv", 0), TensorBoardLogger(args.logs, "tensorboard", 0)],
)
trainer.fit(model, train, valid)
if args.validate:
    record("val_loss", None, trainer.validate(model, valid)[0]["val_loss"])
