"""The tables of the warehouse."""

from dataclasses import replace

from pagesight.schemas.article import ARTICLE
from pagesight.schemas.crawl import LINKS, PAGE_ID
from pagesight.schemas.extraction import EVIDENCE_FIELDS
from pagesight.schemas.product import PRODUCT
from pagesight.schemas.table import Field, Table, Type
from pagesight.schemas.verdict import OUTCOMES, RECORD_TYPE, REJECTS, Cause, RunStatus

WAREHOUSE_FORMAT = 1

SOURCE = Field("source", Type.TEXT, "The source's name.")
RUN_ID = Field("run_id", Type.TEXT, "The run; ids sort by time.")
ITEM_ID = Field("item_id", Type.TEXT, "The item's id, which outlasts a change of its URL.")
FIRST_SEEN_AT = Field("first_seen_at", Type.TIMESTAMP, "When a published run first saw it.")
LAST_SEEN_AT = Field("last_seen_at", Type.TIMESTAMP, "When a published run last saw it.")
ITEM_URL = Field("url", Type.IRI, "The item's URL.")
ITEM_NAME = Field("name", Type.TEXT, "The item's name, headline or identifying value.")
_OBSERVED_AT = Field("observed_at", Type.TIMESTAMP, "When its page was fetched.")
_CHANGED_AT = Field("changed_at", Type.TIMESTAMP, "When the new value was first seen.")
_PRODUCT_KEY = (ITEM_ID, SOURCE, RUN_ID, PRODUCT["url"])

ITEM_STATE = (
    FIRST_SEEN_AT,
    LAST_SEEN_AT,
    Field(
        "stale",
        Type.BOOLEAN,
        "The source's last run was not published, or this item's page failed or no longer gives it.",
    ),
    Field("listed", Type.BOOLEAN, "It was read from a list, not from a page of its own."),
    Field("page_url", Type.IRI, "The page that it was read from."),
    PAGE_ID,
    replace(RUN_ID, description="The run that captured that page."),
    Field("model_version", Type.TEXT, "The model that extracted it."),
)


def item_table(record: Table) -> Table:
    """The current items of one record type."""
    return replace(record, fields=(ITEM_ID, SOURCE, *record.fields, *ITEM_STATE))


RUNS = Table(
    "runs",
    "One run of one source.",
    (
        SOURCE,
        RUN_ID,
        Field("started_at", Type.TIMESTAMP, "When it started."),
        Field("status", Type.TEXT, "The verdict.", choices=tuple(RunStatus)),
        Field("cause", Type.TEXT, "What kind of trouble its checks found.", choices=tuple(Cause)),
        Field("reason", Type.TEXT, "Why it was not published, or that a user released it."),
        Field("pages", Type.INTEGER, "How many URLs it asked for."),
        Field("items", Type.INTEGER, "How many items it found."),
        Field("rejected", Type.INTEGER, "How many records failed a check."),
        Field("complete", Type.BOOLEAN, "It saw the whole site, so that an item which it missed is gone."),
        Field("report", Type.TEXT, "The key of its HTML report in the lake."),
    ),
)
TABLES = (
    item_table(PRODUCT),
    item_table(ARTICLE),
    Table(
        "price_history",
        "A product as one run saw it.",
        (
            *_PRODUCT_KEY,
            _OBSERVED_AT,
            *(PRODUCT[name] for name in ("price", "regular_price", "currency", "availability")),
        ),
    ),
    Table(
        "price_changes",
        "A product's price that differs from its last one in the same currency.",
        (
            *_PRODUCT_KEY,
            PRODUCT["name"],
            _CHANGED_AT,
            Field("old_price", Type.DECIMAL, "The price before."),
            Field("new_price", Type.DECIMAL, "The price after."),
            PRODUCT["regular_price"],
            PRODUCT["currency"],
        ),
    ),
    Table(
        "availability_changes",
        "A product's availability that differs from its last known one.",
        (
            *_PRODUCT_KEY,
            PRODUCT["name"],
            _CHANGED_AT,
            Field("old_availability", Type.TEXT, "The availability before."),
            Field("new_availability", Type.TEXT, "The availability after."),
        ),
    ),
    Table(
        "article_revisions",
        "One wording of an article.",
        (
            *(ITEM_ID, SOURCE, RUN_ID, ARTICLE["url"]),
            Field("revision", Type.INTEGER, "1 for the first wording that was seen, and one more for each edit."),
            _OBSERVED_AT,
            *(ARTICLE[name] for name in ("headline", "body", "date_modified")),
        ),
    ),
    Table(
        "removed_items",
        "An item that its site no longer has.",
        (
            *(ITEM_ID, SOURCE, RUN_ID, RECORD_TYPE, ITEM_URL, ITEM_NAME, LAST_SEEN_AT),
            Field("removed_at", Type.TIMESTAMP, "When the run that noticed it started."),
            Field(
                "reason", Type.TEXT, "`not_found`: its page answers 404 or 410. `absent`: a complete crawl missed it."
            ),
        ),
    ),
    Table(
        "evidence", "Why a current value was extracted.", (ITEM_ID, SOURCE, RUN_ID, PAGE_ID, ITEM_URL, *EVIDENCE_FIELDS)
    ),
    replace(OUTCOMES, name="pages", fields=(SOURCE, RUN_ID, *OUTCOMES.fields)),
    Table(
        "current_pages",
        "The last published capture of a page that its site still has.",
        (
            SOURCE,
            RUN_ID,
            *(
                OUTCOMES[name]
                for name in ("page_id", "url", "final_url", "title", "page_type", "noindex", "fetched_at", "batch")
            ),
        ),
    ),
    replace(LINKS, description="A link on a current page.", fields=(SOURCE, *LINKS.fields)),
    Table(
        "page_ranks",
        "The PageRank of a current page.",
        (
            Field("url", Type.IRI, "The page, after redirects."),
            Field("pagerank", Type.FLOAT, "Its share of the rank of all current pages, with damping 0.85."),
        ),
    ),
    RUNS,
    replace(REJECTS, fields=(SOURCE, RUN_ID, *(field for field in REJECTS.fields if field.name != "key"))),
)
