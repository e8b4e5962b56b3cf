"""Product pages for a small shop, as HTML."""

import yaml


def product_page(name, price, extra=""):
    return f"""<!doctype html><html lang="en"><title>{name} | Test shop</title>
    <style>body {{ font: 16px sans-serif; margin: 0 }} main {{ display: flex; gap: 40px; padding: 40px }}
    .price {{ font-size: 28px; font-weight: bold }}</style>
    <header><a href="/">Test shop</a></header>
    <main><svg width="400" height="400"></svg><div>
      <h1>{name}</h1><p class="price">€{price}</p>{extra}<p>In stock</p><button>Add to cart</button>
      <p>Made of steel, and built to last for years.</p>
    </div></main>"""


def shop_pages(count):
    pages = {f"/p/{number}": product_page(f"Kettle number {number}", f"{20 + number}.50") for number in range(count)}
    links = "".join(f'<li><a href="{path}">Kettle</a>' for path in pages)
    return {"/": f"<title>Test shop</title><h1>Test shop</h1><ul>{links}</ul>", **pages}


def write_sources(file, **sources):
    """Each source is its start URL, or all its keys."""
    entries = [
        {"name": name, **(keys if isinstance(keys, dict) else {"start": [keys]})} for name, keys in sources.items()
    ]
    defaults = {"delay": 0, "third_party": False, "model": "product", "schedule": None}
    file.write_text(yaml.safe_dump({"defaults": defaults, "sources": entries}))
    return file
