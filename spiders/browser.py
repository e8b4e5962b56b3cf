"""Finds Chromium, and says how to start it."""

import os
import shutil
from typing import Any

from pagesight.schemas.errors import UsageError

# The headless shell comes first: it costs a third less, and its snapshots include cross-site frames.
_PROGRAMS = ("chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
)
NO_BROWSER = "Install it with `apt install chromium-headless-shell` or `playwright install chromium-headless-shell`."


def find_chromium() -> str | None:
    """The browser that `PAGESIGHT_CHROMIUM` names, else one on PATH. None leaves it to Playwright's own download."""
    if named := os.environ.get("PAGESIGHT_CHROMIUM"):
        if found := shutil.which(named):
            return found
        raise UsageError(f"PAGESIGHT_CHROMIUM names {named}, which is not a program. {NO_BROWSER}")
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch_options(*flags: str) -> dict[str, Any]:
    """Arguments for Playwright's `launch`. Chromium's sandbox cannot run as root, and is on for everyone else."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sandbox = not is_root and os.environ.get("PAGESIGHT_SANDBOX") != "off"
    return {"executable_path": find_chromium(), "args": [*_QUIET_FLAGS, *flags], "chromium_sandbox": sandbox}


def launch_failure(error: Exception) -> UsageError:
    """Says what to do about a browser that did not start."""
    if "sandbox" in str(error).lower().replace("--no-sandbox", ""):
        return UsageError(
            "Chromium could not start its sandbox. Allow unprivileged user namespaces or install `chromium-sandbox`; "
            "inside a container that isolates it already, set PAGESIGHT_SANDBOX=off."
        )
    return UsageError(f"Chromium did not start ({str(error).splitlines()[0]}). {NO_BROWSER}")
