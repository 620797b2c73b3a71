#!/usr/bin/env python
"""Trains a tiny BERT, from random weights, to tell whether generated tokens hold a certain one."""

import argparse

import torch
import transformers
from record import record

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lr", type=float, default=0.003)
parser.add_argument("--decay", type=float, default=0)
parser.add_argument("--epochs", type=int, default=18)
args = parser.parse_args()


class Save(transformers.TrainerCallback):
    def on_log(self, *_: object, logs: dict[str, float], **__: object) -> None:
        if "eval_loss" in logs:
            record("eval_loss", logs["epoch"], logs["eval_loss"])


transformers.set_seed(0)
data = [{"input_ids": ids, "labels": int(1 in ids)} for ids in torch.randint(1, 16, (640, 10))]
config = transformers.BertConfig(
    vocab_size=16, hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64
)
transformers.Trainer(
    transformers.BertForSequenceClassification(config),
    transformers.TrainingArguments(
        learning_rate=args.lr,
        weight_decay=args.decay,
        num_train_epochs=args.epochs,
        per_device_train_batch_size=16,
        per_device_eval_batch_size=32,
        eval_strategy="epoch",
    ),
    train_dataset=data[:512],
    eval_dataset=data[512:],
    callbacks=[Save()],
).train()
