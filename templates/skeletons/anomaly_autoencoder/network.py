"""The autoencoder, and how it is trained. A row that it rebuilds badly is an anomaly."""

from torch import Tensor, nn

from advisor_runtime.nn.loop import Schedule

# It gets the epochs that this many examples pay for, within limits. `effort` in spec.yaml
# multiplies them. The loss is Huber's, and held-out rows decide when to stop.
SCHEDULE = Schedule(examples=120_000, epochs=(3, 100), batch=128, rate=1e-2)
NOISE = 0.1  # added in training, so that it learns to pull a row back to the usual ones


class Autoencoder(nn.Module):
    """Squeezes a scaled row into a code. That is narrower than the row, or copying would do."""

    def __init__(self, inputs: int, width: int = 64, max_code: int = 16) -> None:
        super().__init__()
        code = min(max(inputs // 3, 1), max_code)
        self.encoder = mlp(inputs, width, code)
        self.decoder = mlp(code, width, inputs)

    def forward(self, rows: Tensor) -> Tensor:
        # It reads no value beyond 6 standard deviations, so it cannot rebuild a wild one.
        rebuilt: Tensor = self.decoder(self.encoder(rows.clamp(-6, 6)))
        return rebuilt


def mlp(inputs: int, width: int, outputs: int) -> nn.Module:
    hidden = [nn.SiLU(), nn.Linear(width, width), nn.SiLU()]
    return nn.Sequential(nn.Linear(inputs, width), *hidden, nn.Linear(width, outputs))
