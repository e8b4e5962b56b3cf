"""The segment stage: divides each page of a batch into areas."""

from pagesight.lake.manifest import Stage
from pagesight.schemas.area import AREAS
from pagesight.schemas.source import Source
from pagesight.stages.batch import Batch, per_page_table
from pagesight.stages.results import page_failures
from pagesight.transforms.segment.page import segment_page


def segment(batch: Batch, source: Source) -> None:
    areas = {}
    for page_id, view in batch.views.items():
        with page_failures(view.page.url):
            areas[page_id] = segment_page(view, source.segmenter)
            view.use_areas(areas[page_id])
    batch.commit(Stage.SEGMENT, {AREAS.name: per_page_table(AREAS, areas)}, model=source.segmenter)
