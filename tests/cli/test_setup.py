import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.cli import pagesight


def test_init_writes_a_sound_project_and_overwrites_nothing(tmp_path):
    pagesight("init", tmp_path)
    assert (tmp_path / "dags" / "pagesight_sources.py").exists()
    findings = pagesight("doctor", cwd=tmp_path).stdout
    assert all(f"ok       {check}" in findings for check in ("browser", "lake", "sources"))

    (tmp_path / "sources.yaml").write_text("sources: mine")
    pagesight("init", tmp_path)
    assert (tmp_path / "sources.yaml").read_text() == "sources: mine"
    broken = {
        **os.environ,
        "PAGESIGHT_CHROMIUM": "no-such-browser",
        "PAGESIGHT_LAKE": str(tmp_path / "sources.yaml" / "lake"),
    }
    findings = pagesight("doctor", cwd=tmp_path, env=broken, status=1).stdout
    assert all(f"failed   {check}" in findings for check in ("browser", "lake", "sources"))


def test_help_loads_no_heavy_library():
    script = "import sys, pagesight.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "pyarrow", "pydantic", "playwright", "duckdb", "rich", "airflow"}.intersection(loaded) == set()


def test_version():
    assert pagesight("--version").stdout == f"pagesight {version('pagesight')}\n"


@pytest.mark.parametrize("command", ["check", "run", "airflow"])
def test_the_sources_file_need_not_be_named(tmp_path, command):
    assert "no file sources.yaml" in pagesight(command, cwd=tmp_path, status=2).stderr
    named = {**os.environ, "PAGESIGHT_SOURCES": "mine.yaml"}
    assert "no file mine.yaml" in pagesight(command, cwd=tmp_path, env=named, status=2).stderr
