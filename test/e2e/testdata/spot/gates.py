"""Holds a Lightning program at known points, each until the suite removes a file in /gates.

Lightning finds the callback by the entry point beside this file, so the program is unchanged.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path

from lightning import Callback, Trainer


def hold(point: str, epoch: int, stopping: Callable[[], bool]) -> None:
    trial, pod = os.environ["OPTJOB_TRIAL_INDEX"], os.environ["HOSTNAME"]
    gate = Path("/gates", f"{trial} {point} {epoch} {pod}")
    gate.touch()
    while gate.exists() and not stopping():
        time.sleep(0.02)


class Gates(Callback):
    def on_train_batch_start(self, trainer: Trainer, _: object, batch: object, index: int) -> None:
        # By now the weights differ from those of the checkpoint.
        if index == 2:
            hold("training", trainer.current_epoch + 1, lambda: trainer.received_sigterm)

    def on_validation_end(self, trainer: Trainer, _: object) -> None:
        # After a SIGTERM, Lightning would still save. Only SIGKILL parts a report from its save.
        hold("reported", trainer.current_epoch + 1, lambda: False)

    def on_train_end(self, trainer: Trainer, _: object) -> None:
        hold("saved", trainer.current_epoch, lambda: trainer.received_sigterm)
