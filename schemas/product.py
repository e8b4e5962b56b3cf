"""The product record."""

from pagesight.schemas.table import Field, Table, Type

_SCHEMA = "https://schema.org/"

AVAILABILITIES = (
    "InStock",
    "OutOfStock",
    "SoldOut",
    "PreOrder",
    "PreSale",
    "BackOrder",
    "Discontinued",
    "LimitedAvailability",
    "InStoreOnly",
    "OnlineOnly",
    "MadeToOrder",
    "Reserved",
)
UNAVAILABLE = ("OutOfStock", "SoldOut", "Discontinued")

PRODUCT = Table(
    "products",
    "A product that a shop offers.",
    (
        Field("url", Type.IRI, "The product's own page.", _SCHEMA + "url"),
        Field("name", Type.TEXT, "The name, as the page gives it.", _SCHEMA + "name", required=True),
        Field(
            "price",
            Type.DECIMAL,
            "What any buyer pays now: with tax if both are shown, without a coupon or membership, "
            "the low end of a range.",
            _SCHEMA + "price",
            minimum=0,
        ),
        Field("regular_price", Type.DECIMAL, "The price before a discount.", _SCHEMA + "priceSpecification", minimum=0),
        Field("currency", Type.TEXT, "ISO 4217 code.", _SCHEMA + "priceCurrency", pattern="^[A-Z]{3}$"),
        Field(
            "availability",
            Type.TEXT,
            "A schema.org ItemAvailability name, such as InStock.",
            _SCHEMA + "availability",
            choices=AVAILABILITIES,
        ),
        Field("sku", Type.TEXT, "The shop's own identifier.", _SCHEMA + "sku"),
        Field(
            "gtin", Type.TEXT, "The barcode number (EAN, UPC, ISBN).", _SCHEMA + "gtin", pattern=r"^(\d{8}|\d{12,14})$"
        ),
        Field("mpn", Type.TEXT, "The manufacturer's part number.", _SCHEMA + "mpn"),
        Field("brand", Type.TEXT, "The brand's name.", _SCHEMA + "brand"),
        Field("image", Type.IRI, "The main picture.", _SCHEMA + "image"),
        Field("description", Type.TEXT, "The description, as plain text.", _SCHEMA + "description"),
        Field(
            "rating", Type.DECIMAL, "The mean review score, on the page's scale.", _SCHEMA + "ratingValue", minimum=0
        ),
        Field("review_count", Type.INTEGER, "How many reviews there are.", _SCHEMA + "reviewCount", minimum=0),
        Field("breadcrumbs", Type.TEXT, "The category path, broadest first.", _SCHEMA + "category", many=True),
    ),
    term=_SCHEMA + "Product",
    identity=("name",),
)
