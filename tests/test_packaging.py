import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = {"src/pagesight": "pagesight"} | {
    name: f"pagesight/{name}" for name in ("dags", "schemas", "spiders", "transforms")
}
MAX_MODEL_BYTES = 10 * 2**20


def test_the_wheel_holds_every_source_file_under_one_name(tmp_path):
    for name in ("src", "dags", "schemas", "spiders", "transforms"):
        shutil.copytree(
            ROOT / name, tmp_path / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    expected = {
        f"{packaged}/{file.relative_to(tmp_path / folder)}"
        for folder, packaged in FOLDERS.items()
        for file in (tmp_path / folder).rglob("*")
        if file.is_file()
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        assert 0 < sum(each.file_size for each in wheel.infolist() if each.filename.endswith(".npz")) < MAX_MODEL_BYTES
