"""Runs the real command in a child process."""

import json
import subprocess
import sys


def pagesight(*arguments, status=0, **options):
    """Checks the exit status, and that no traceback reached the user."""
    command = [sys.executable, "-m", "pagesight", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.split("\n") if line]
