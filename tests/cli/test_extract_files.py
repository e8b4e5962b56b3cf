import os

import pytest

from tests.support.cli import pagesight
from tests.support.shop import product_page


@pytest.mark.parametrize("options", [["--format", "csv"], ["--output", "out.csv"]])
def test_the_output_is_utf8_whatever_the_locale_and_the_files_name(tmp_path, options):
    (tmp_path / os.fsdecode(b"cr\xe8me.html")).write_text(product_page("Crème 茶壶", "24.00"), encoding="utf-8")
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = pagesight("extract", ".", "-m", "product", *options, cwd=tmp_path, env=ascii_locale)
    assert "Crème 茶壶" in (done.stdout or (tmp_path / "out.csv").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "advice"), [(["urls.csv"], "--inputs"), (["--inputs", "urls.csv", "-o", "./urls.csv"], "overwritten")]
)
def test_a_list_is_neither_shown_as_a_page_nor_overwritten(tmp_path, arguments, advice):
    (tmp_path / "urls.csv").write_text("kettle.html")
    assert advice in pagesight("extract", *arguments, cwd=tmp_path, status=2).stderr
    assert (tmp_path / "urls.csv").read_text() == "kettle.html"
