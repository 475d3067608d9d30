"""The settings that both ways of learning by trial share."""

from pydantic import Field

from advisor_runtime import settings


class Settings(settings.Settings):
    """`environment` names a Gymnasium environment; without it, the project's own is used."""

    environment: str | None = None
    steps: int = Field(60_000, ge=100)  # of training
    discount: float = Field(0.99, gt=0, le=1)  # what a reward is worth if it comes a step later
    test_episodes: int = Field(100, ge=20, le=100_000)
    max_episode_steps: int = Field(1_000, ge=1)  # for an environment with no limit of its own
