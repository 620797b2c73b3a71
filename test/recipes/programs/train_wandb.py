"""Takes its settings only from wandb.config, and reports only through wandb."""

import os

import wandb

DEFAULTS = {"model.lr": 7.0, "net": {"sizes": [1], "bias": True}, "epochs": 1}

os.environ.pop(os.environ.get("RECIPE_UNSET", ""), None)
with wandb.init(config=DEFAULTS, mode=os.environ.get("RECIPE_MODE")) as run:
    config = wandb.config
    loss = 1e5 * config["model.lr"] + sum(config.net["sizes"]) + 1000 * config.net["bias"]
    for epoch in range(config.epochs):
        print(f"val/loss={-epoch}")
        wandb.log({"val/loss": loss + config.epochs - epoch, "train/loss": 0})
    run.summary["val/loss"] = loss + 0.5
