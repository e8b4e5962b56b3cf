"""Adds a link to the web app to Airflow's UI."""

import os

from airflow.plugins_manager import AirflowPlugin

DEFAULT_WEB_URL = "http://127.0.0.1:8600/"


class PagesightPlugin(AirflowPlugin):
    name = "pagesight"
    # With no `url_route`, the link opens in a tab of its own. The app refuses to be framed.
    external_views = [  # noqa: RUF012
        {"name": "Pagesight", "href": os.environ.get("PAGESIGHT_WEB_URL") or DEFAULT_WEB_URL, "destination": "nav"}
    ]
