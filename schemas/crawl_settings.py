"""The keys of a source that steer its crawl."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class CrawlSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    start: tuple[str, ...] = Field(min_length=1, description="The URLs that every run starts from.")
    scope: Literal["site", "urls", "anywhere"] = Field(
        "site", description="`site` follows links on the start URLs' sites, `urls` follows none, `anywhere` all."
    )
    max_pages: int = Field(500, ge=1, description="The most pages that one run fetches.")
    delay: float = Field(
        1, ge=0, description="The least seconds between two pages of a host; 0 also allows several at once."
    )
    third_party: bool = Field(True, description="With `false`, a page may load nothing from another host.")
    allow_private: tuple[str, ...] = Field((), description="Private addresses that pages may reach.")
