"""Which columns of a log play which part."""

from typing import Any

from pydantic import Field, field_validator, model_validator

from advisor_runtime import settings as core


class Logged(core.Settings):
    """Every column without a job describes the state, as it was before the action."""

    action: str = "action"

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.action]


class Rewarded(Logged):
    """Logs that say how each action turned out. More reward is better."""

    reward: str = "reward"
    propensity: str | None = None  # without it, propensities are estimated from the logs
    allowed_actions: core.Names = []  # empty means all that were logged
    blank_reward_is_unknown: bool = False  # even where no case is recorded as earning nothing
    min_effective: float = Field(30, ge=1)  # with a smaller effective sample, no value is claimed

    @property
    def roles(self) -> list[str]:
        return [*super().roles, self.reward, *filter(None, [self.propensity])]

    @field_validator("allowed_actions")
    @classmethod
    def _one_each(cls, names: list[str]) -> list[str]:
        return [name.strip() for name in names[0].split(",")] if len(names) == 1 else names


class Exploring(Rewarded):
    """`exploration` is the share of cases in which `explore` picks an action at random."""

    exploration: float = Field(0.1, gt=0, le=1)


class Episodic(Logged):
    """Logs in which rows are the steps of episodes."""

    episode: str | None = None
    order: str | None = None  # `split.time` in the spec

    @property
    def together(self) -> list[str] | None:
        """An episode is only of use as a whole."""
        return [self.episode] if self.episode else None

    @property
    def roles(self) -> list[str]:
        return [*super().roles, *filter(None, [self.episode, self.order])]

    @model_validator(mode="before")
    @classmethod
    def _split_by_episode(cls, setup: dict[str, Any]) -> dict[str, Any]:
        """Here time orders the steps within an episode, and whole episodes are held out."""
        if not (episode := setup.get("episode", cls.model_fields["episode"].default)):
            return setup
        split = dict(setup.get("split") or {})
        order = split.pop("time", None) or setup.get("order")
        split["group"] = split.get("group") or episode
        return setup | {"split": split, "order": None if order == "none" else order}
