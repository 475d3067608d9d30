"""Loading a pretrained model by its name on the Hugging Face hub, or from a folder."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import nn

from ..core.errors import InputError
from .loop import turn

TUNED_SHARE = 0.25  # of the weights, from the top; the layers below know what all data shares
transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]


def source_of(backbone: str, root: Path) -> str:
    """The folder that `backbone` names, from the project's folder; or else the name as it is."""
    folder = root / Path(backbone).expanduser()
    return str(folder.resolve()) if folder.is_dir() else backbone


@contextmanager
def loading(source: str) -> Iterator[None]:
    """Turn the many ways in which a download or a folder can fail into one message."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise InputError(
            f'Cannot load the pretrained model "{source}": {cause}\n'
            "Check its name and the connection. Or download it elsewhere with "
            "`hf download NAME --local-dir FOLDER`, and give that folder as `backbone` under "
            "`inputs` in spec.yaml."
        ) from None


@cache
def load(source: str) -> Any:
    """A model without its head. Weights that could run code, and custom code, are refused."""
    with loading(source), turn():
        model = transformers.AutoModel.from_pretrained(
            source, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
        )
    return model.requires_grad_(False).eval()


@cache
def tokenizer(source: str) -> Any:
    """What cuts a text into the pieces that a model knows."""
    with loading(source):
        return transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)


def for_tuning(model: nn.Module, share: float = TUNED_SHARE) -> Any:
    """A copy whose top layers can learn. It shares the others, to save memory."""
    layers = [p for name, p in model.named_parameters() if "embeddings" not in name]
    budget, frozen = share * sum(p.numel() for p in layers), {id(p): p for p in model.parameters()}
    while layers and budget > 0:
        budget -= frozen.pop(id(layers.pop())).numel()
    tuned = copy.deepcopy(model, dict(frozen))
    for parameter in tuned.parameters():
        parameter.requires_grad_(id(parameter) not in frozen)
    return tuned
