"""The models that extraction uses: those promoted in a lake, over the shipped ones."""

from pagesight.lake.lake import Lake
from pagesight.lake.models import model_key, promoted_versions
from pagesight.transforms.learned.model import Model
from pagesight.transforms.learned.models import Models


def promoted_models(lake: Lake) -> Models:
    return Models(stored_model(lake, name, version) for name, version in promoted_versions(lake).items())


def stored_model(lake: Lake, name: str, version: str) -> Model:
    key = model_key(name, version)
    return Model.from_bytes(lake.store.read(key), f"{lake.store.url}/{key}")
