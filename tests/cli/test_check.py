import socket

import yaml

from pagesight.demo.sites.server import DemoSites
from tests.support.cli import json_lines, pagesight
from tests.support.site import Reply, Site


def test_reports_each_source_with_an_estimate_and_writes_nothing(tmp_path):
    with (
        DemoSites() as demo,
        Site({"/": Reply("No", 403)}) as blocked,
        Site({"/robots.txt": "User-agent: *\nDisallow: /"}) as disallowed,
        Site({"/": Reply("", 204)}) as empty,
        socket.socket() as unanswered,
    ):
        unanswered.bind(("127.0.0.1", 0))
        starts = {
            "working": demo.urls["shop"] + "products/moka-pot",
            "blocked": blocked.url(),
            "disallowed": disallowed.url(),
            "empty": empty.url(),
            "failed": f"http://127.0.0.1:{unanswered.getsockname()[1]}/",
        }
        keys = {"delay": 0.5, "scope": "urls", "third_party": False}
        sources = [{"name": name, "start": [url], **keys} for name, url in starts.items()]
        (tmp_path / "sources.yaml").write_text(yaml.safe_dump({"sources": sources}))
        rows = json_lines(pagesight("check", "sources.yaml", status=1, cwd=tmp_path))
    assert [row["status"] for row in rows] == list(starts)
    assert rows[0]["records"] == 1
    assert rows[0]["estimated_seconds"] >= 1
    assert "refused" in rows[-1]["note"]
    assert [file.name for file in tmp_path.iterdir()] == ["sources.yaml"]
