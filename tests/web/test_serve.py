import re
import signal
import subprocess
import sys
from http.client import HTTPConnection


def test_the_command_serves_on_loopback_explains_a_huge_query_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "pagesight", "serve", "--home", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(re.search(r"127\.0\.0\.1:\d+", server.stderr.readline())[0])
            connection.request("GET", "/search?query=" + "a" * 500_000)
            response = connection.getresponse()
            assert (response.status, b"500,000 characters" in response.read()) == (400, True)
        finally:
            server.send_signal(signal.SIGTERM)
        assert server.stderr.read() == ""
