"""Writes a labelled folder of stored captures, which needs no browser to be read."""

import json

from pagesight.lake.capture_file import write_capture


def write_folder(folder, labelled):
    folder.mkdir()
    lines = []
    for at, (page, truth) in enumerate(labelled):
        write_capture(folder / f"{at}.parquet", page)
        lines.append(json.dumps({"capture": f"{at}.parquet", "url": page.url, **truth}))
    (folder / "truth.jsonl").write_text("\n".join(lines))
    return folder
