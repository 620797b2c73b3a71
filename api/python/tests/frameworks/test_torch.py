"""Functions that start several processes. make e2e-dist runs these, and sets TORCH_PYTHON."""

import os
from collections.abc import Iterator

from trial_case import TrialCase, describe

LIGHTNING = """
import lightning, torch

BATCHES = 4

class Model(lightning.LightningModule):
    def __init__(self, lr):
        super().__init__()
        self.lr, self.layer = lr, torch.nn.Linear(1, 1)

    def training_step(self, batch):
        self.log("rank", float(self.global_rank), sync_dist=True)
        return self.layer(batch).square().mean()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), self.lr)

def train(x):
    trainer = lightning.Trainer(
        accelerator="cpu", devices=2, strategy=STRATEGY, max_epochs=1, logger=False,
        enable_checkpointing=False, enable_progress_bar=False,
    )
    trainer.fit(Model(x), torch.utils.data.DataLoader(torch.ones(BATCHES, 1)))
    return trainer.callback_metrics["rank"]
"""


class Torch(TrialCase):
    python = os.environ["TORCH_PYTHON"]

    def test_tensors_from_processes_that_torchrun_starts(self) -> None:
        def train(x: float) -> Iterator[object]:
            import torch

            torch.distributed.init_process_group("gloo")
            for epoch in 1, 2:
                total = torch.tensor([x * epoch + torch.distributed.get_rank()])
                torch.distributed.all_reduce(total)
                yield {"loss": total.requires_grad_() * 2, "half": total.bfloat16()[0]}
            torch.distributed.destroy_process_group()

        # What Trainer's torch plugin sets. The suite's node has a network of its own.
        pet = {"NNODES": 1, "NPROC_PER_NODE": 2, "NODE_RANK": 0, "MASTER_ADDR": "127.0.0.1"}
        env = {f"PET_{k}": str(v) for k, v in (pet | {"MASTER_PORT": 29500}).items()}
        message = self.run_trial(describe(train, metrics="half"), GLOO_SOCKET_IFNAME="lo", **env)
        self.assertEqual(message, {"epoch": "2.0", "loss": "6.0", "half": "3.0"})
        self.assertEqual(self.log.count("[optjob] loss"), 2)

    def test_lightning_starts_a_second_process(self) -> None:
        for strategy in "ddp", "ddp_spawn":
            with self.subTest(strategy):
                source = f"STRATEGY = {strategy!r}{LIGHTNING}"
                project = self.folder / strategy
                project.mkdir()
                (project / "model.py").write_text(source)
                train = self.define("def train(x):\n  import model\n  return model.train(x)")
                search = describe(train, working_dir=project)
                message = self.run_trial(search, GLOO_SOCKET_IFNAME="lo", USER="root")
                self.assertEqual(message, {"loss": "0.5"}, "the mean of the ranks 0 and 1")
                self.assertEqual(self.log.count("[optjob] loss"), 1)
