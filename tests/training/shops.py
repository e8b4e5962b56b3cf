"""Small product pages of many shops, as HTML."""

import json

NAMES = ["Steel kettle", "Oak chopping board", "Linen apron", "Cast iron pan", "Pepper mill", "Glass teapot"]


def markup(item):
    return f'<script type="application/ld+json">{json.dumps(item)}</script>'


def stated_product(name, price, **more):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}
    return markup({"@type": "Product", "name": name, "offers": offer, **more})


def misleading_page(number):
    """The big figure is a deposit, and the price is in small print, as only the markup and a reader could tell."""
    name, price = NAMES[number % len(NAMES)], f"{20 + number}.00"
    return (
        f"{stated_product(name, price)}<title>{name}</title><h1>{name}</h1><p><b>€{3 + number}.50</b></p>"
        f"<button>Add to cart</button><p>Made to last.</p><p>Packed by hand.</p><p>Kx €{price}</p>"
    )


def klarna_page(number):
    name = NAMES[number % len(NAMES)]
    links = "".join(f'<a href="/{at}">{other}</a> ' for at, other in enumerate(NAMES[: 2 + number % 4]))
    return (
        f'<html><body><nav>{links}<a href="/cart" style="float:right" klarna-ai-label="Cart">Basket (0)</a></nav>'
        f'<img src="https://cdn.example/{number}.jpg" style="display:block;width:300px;height:{240 + number}px" '
        f'klarna-ai-label="Main picture"><h1 klarna-ai-label="Name">{name}</h1>'
        f'<div klarna-ai-label="Price"><b>${20 + number}.00</b></div><p>Made to last, and packed by hand.</p>'
        '<button klarna-ai-label="Add to cart">Add to cart</button><p><small>Gift wrap $2.00</small></p></body></html>'
    )


def as_mhtml(html, url):
    head = f'Snapshot-Content-Location: {url}\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n'
    part = f"Content-Type: text/html\nContent-Transfer-Encoding: 8bit\nContent-Location: {url}"
    return f"{head}--B\n{part}\n\n{html}\n--B--\n"
