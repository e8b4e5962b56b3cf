"""How a crawl went: its counts, its warnings, and whether it saw everything."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pagesight.schemas.page import Status
from pagesight.spiders.crawl.frontier import Frontier
from pagesight.spiders.crawl.revisits import SETTLED
from pagesight.spiders.crawl.visit import Visit

MAX_WARNINGS = 20


@dataclass
class Report:
    statuses: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    reason: str | None = None
    """The first thing that kept the crawl from seeing everything."""
    restarts: int = 0
    waiting: int = 0
    """The URLs that were found and not fetched."""
    delay_s: float = 0
    """The longest that any host had between its pages."""
    timed_out: bool = False
    finished: bool = False
    failure: Exception | None = None

    def count(self, status: str) -> None:
        self.statuses[status] += 1

    def count_sitemap(self, visit: Visit, is_guess: bool) -> None:
        if not is_guess and not visit.listed and len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(f"The sitemap or feed {visit.entry.url} gave no URL: {visit.error or 'it is empty'}.")
        if not is_guess and visit.status not in SETTLED:
            self.cut_short(f"the sitemap or feed {visit.entry.url} could not be read")

    def cut_short(self, reason: str) -> None:
        self.reason = self.reason or reason

    def finish(self, frontier: Frontier, restarts: int) -> None:
        if frontier.waiting:
            self.cut_short(f"`max_pages` left {frontier.waiting:,} URLs unfetched")
        if frontier.overflowed or frontier.has_unread_sitemaps:
            self.cut_short("the site has more URLs or sitemaps than this run could read")
        hiding = {status: n for status, n in self.statuses.items() if status not in SETTLED - {Status.TOO_LARGE}}
        if hiding:
            self.cut_short("some pages failed: " + ", ".join(f"{n} {status}" for status, n in sorted(hiding.items())))
        self.restarts, self.waiting, self.finished = restarts, frontier.waiting, True

    @property
    def details(self) -> dict[str, Any]:
        """For the manifest."""
        return {
            "complete": self.reason is None,
            "reason": self.reason,
            "timed_out": self.timed_out,
            "restarts": self.restarts,
            "warnings": self.warnings,
            "statuses": dict(self.statuses),
            "waiting": self.waiting,
            "delay_s": self.delay_s,
        }
