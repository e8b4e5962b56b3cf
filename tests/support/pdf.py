"""Writes small PDFs."""


def make_pdf(*pages, extra=""):
    """Each page is a content stream. /F1 is Helvetica and /F2 its bold."""
    fonts = "".join(
        f"/F{n} <</Type/Font/Subtype/Type1/BaseFont/{name}>>" for n, name in ((1, "Helvetica"), (2, "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for at, content in enumerate(pages):
        page = f"/Parent 2 0 R/MediaBox[0 0 600 300]/Resources<</Font<<{fonts}>>>>/Contents {4 + 2 * at} 0 R{extra}"
        objects += [f"<</Type/Page{page}>>", f"<</Length {len(content)}>>\nstream\n{content}\nendstream"]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def text(x, y, words, font=1, size=12):
    return f"BT /F{font} {size} Tf {x} {y} Td ({words}) Tj ET "
