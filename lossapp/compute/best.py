"""The answer to "what fits best?", for a line, a boundary or any other model."""

from typing import Generic, TypeVar

from msgspec import Struct

Model = TypeVar("Model", covariant=True)


class Best(Struct, Generic[Model], frozen=True):
    """With no finite optimum, the model is far along the way that training takes for ever."""

    model: Model
    cost: float  # the least, or the limit that is never reached
    status: str = "ok"  # as in `fit`, or else why there is no model
    note: str = ""

    @property
    def is_limit(self) -> bool:
        return self.status == "no-finite-optimum"
