"""Fixtures for the whole suite. Tests talk only to servers that they start on loopback."""

import os
from uuid import uuid4

import pytest
from hypothesis import settings

from infra.servers import BUCKET, s3_server
from tests.support.browser import Renderer
from tests.support.site import Site

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith(("PAGESIGHT_", "AWS_", "AIRFLOW_"))]:
    if name not in ("PAGESIGHT_CHROMIUM", "PAGESIGHT_SANDBOX"):
        del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="test",
    AWS_SECRET_ACCESS_KEY="test",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
)


@pytest.fixture(scope="session")
def render(tmp_path_factory):
    """`render(html, url=...)` gives the captured `Page`, from one browser that the session shares."""
    with Renderer(tmp_path_factory.mktemp("pages")) as renderer:
        yield renderer


@pytest.fixture
def site():
    """A web server on loopback. Fill `site.pages`, read `site.requests`."""
    with Site() as server:
        yield server


@pytest.fixture(scope="session")
def s3_endpoint(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3"), "test", "test") as endpoint:
        yield endpoint


@pytest.fixture
def s3_lake(s3_endpoint, monkeypatch):
    """The URL of an empty lake on a real S3 server."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    return f"s3://{BUCKET}/{uuid4().hex}"


@pytest.fixture
def pipeline(tmp_path):
    """Judges and publishes runs that a test describes, with no browser."""
    from tests.support.runs import Pipeline

    return Pipeline(tmp_path / "home")
