"""One entry of `sources.yaml`."""

from pydantic import Field

from pagesight.schemas.crawl_settings import CrawlSettings


class Source(CrawlSettings):
    name: str = Field(description="Names the source in tables, in the lake and in its DAG.")
    model: str = Field("auto", description="A built-in model's name, or a model file.")
