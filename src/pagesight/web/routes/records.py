"""Records, as JSON and as a screen."""

from datetime import date, time
from decimal import Decimal
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from pagesight.schemas.product import PRODUCT
from pagesight.schemas.values import plain_decimal
from pagesight.web.holdings import Row, Tables, Warehouse
from pagesight.web.items import find_item, item_table, items_of_page, list_items, name_field
from pagesight.web.price_chart import Observation, price_chart
from pagesight.web.responses import PageNumber, address, render

router = APIRouter()

MAX_RECORDS_PER_PAGE = 1000


class Records(BaseModel):
    total: int
    page: int
    limit: int
    records: list[dict[str, Any]] = Field(description="The table's columns. Decimals are strings.")


@router.get("/api/records/{table}", tags=["records"])
def records(
    table: str,
    warehouse: Warehouse,
    source: Annotated[str | None, Query(description="Only this source.")] = None,
    page: PageNumber = 1,
    limit: Annotated[
        int, Query(ge=1, le=MAX_RECORDS_PER_PAGE, description=f"Records on a page, up to {MAX_RECORDS_PER_PAGE:,}.")
    ] = 100,
) -> Records:
    """The current items of a table: products, articles, or a model file's class."""
    listing = list_items(warehouse, item_table(warehouse, table), source or None, page, limit)
    return Records(total=listing.total, page=page, limit=limit, records=_to_json(listing.items))


@router.get("/api/records/{table}/{item_id}", tags=["records"])
def record(table: str, item_id: str, warehouse: Warehouse) -> dict[str, Any]:
    """One item with the evidence for each value, and a product's price history."""
    declared = item_table(warehouse, table)
    item = find_item(warehouse, declared, item_id)
    answer: Row = _to_json({**item, "price_history": _history(warehouse, item_id)} if declared == PRODUCT else item)
    return answer


@router.get("/records/{table}/{item_id}", include_in_schema=False)
def record_screen(table: str, item_id: str, warehouse: Warehouse) -> Response:
    item = find_item(warehouse, item_table(warehouse, table), item_id)
    declared = item_table(warehouse, table, item["source"])
    prices = [
        Observation(row["observed_at"], row["price"])
        for row in (_history(warehouse, item_id) if declared == PRODUCT else ())
        if row["price"] is not None and row["currency"] == item["currency"]
    ]
    return render(
        "record.html",
        table=declared,
        item=item,
        name=item[name_field(declared)],
        chart=price_chart(prices) if prices else None,
        offers=warehouse.rows(
            "FROM same_gtin WHERE gtin = lpad(?, 14, '0') AND item_id <> ? ORDER BY price LIMIT 20",
            item["gtin"] if declared == PRODUCT else None,
            item_id,
        ),
        revisions=warehouse.rows("FROM article_revisions WHERE item_id = ? ORDER BY revision DESC LIMIT 20", item_id),
    )


@router.get("/pages/{source}/{page_id}/record", include_in_schema=False)
def record_of_page(source: str, page_id: str, warehouse: Warehouse) -> Response:
    """Where a search hit leads: to the page's one record, or else to the inspector."""
    match items_of_page(warehouse, source, page_id):
        case [(table, item_id)]:
            return RedirectResponse(address("records", table.name, item_id), 303)
    return RedirectResponse(address("pages", source, page_id), 303)


def _history(warehouse: Tables, item_id: str) -> list[Row]:
    return warehouse.rows(
        "SELECT * EXCLUDE (item_id, source, url) FROM price_history WHERE item_id = ? ORDER BY observed_at", item_id
    )


def _to_json(value: Any) -> Any:
    match value:
        case dict():
            return {name: _to_json(each) for name, each in value.items()}
        case list():
            return list(map(_to_json, value))
        case Decimal():
            return format(plain_decimal(value), "f")
        case date() | time():
            return value.isoformat()
    return value
