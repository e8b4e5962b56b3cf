"""The switches that hold for every field of a model."""

from typing import Literal, NamedTuple

from pagesight.schemas.models.model import Switches


class Settings(NamedTuple):
    method: Literal["joint", "published"] = "joint"
    multiline: bool = True
    reducers: Switches = Switches()
    metrics: Switches = Switches()
