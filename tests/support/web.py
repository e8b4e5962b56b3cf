"""Serves the web app on loopback, from a thread."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from pagesight.web.app import create_app


@contextmanager
def serving(workspace, token=None):
    """Gives its origin."""
    server = uvicorn.Server(
        uvicorn.Config(create_app(workspace, token), log_level="warning", loop="asyncio", ws="none")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
