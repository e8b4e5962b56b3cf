"""The article record."""

from pagesight.schemas.table import Field, Table, Type

_SCHEMA = "https://schema.org/"

ARTICLE = Table(
    "articles",
    "An article that a publisher shows.",
    (
        Field("url", Type.IRI, "The article's own page.", _SCHEMA + "url"),
        Field("headline", Type.TEXT, "The headline.", _SCHEMA + "headline", required=True),
        Field("authors", Type.TEXT, "The authors' names, in the byline's order.", _SCHEMA + "author", many=True),
        Field("date_published", Type.TIMESTAMP, "When it was first published.", _SCHEMA + "datePublished"),
        Field("date_modified", Type.TIMESTAMP, "When it was last changed.", _SCHEMA + "dateModified"),
        Field("body", Type.TEXT, "The text, with a blank line between paragraphs.", _SCHEMA + "articleBody"),
        Field("language", Type.TEXT, "BCP 47 language tag.", _SCHEMA + "inLanguage"),
        Field("image", Type.IRI, "The lead picture.", _SCHEMA + "image"),
    ),
    term=_SCHEMA + "Article",
    identity=("headline",),
)
