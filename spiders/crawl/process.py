"""Runs a function in a child process that dies with its parent. Twisted's reactor starts only once in a process.

`multiprocessing` will not do: Airflow's workers are daemons, which it forbids to have children.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import IO, Any, NoReturn

from pagesight.schemas.errors import PageError, PagesightError

Send = Callable[[Any], None]

# A child whose parent is gone gets this long to hand back its leases.
GRACE_S = 5
_TAIL_BYTES = 2000
_ENVIRONMENT = {
    # One thread is plenty for the little arithmetic that a crawl does.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # With no limits, Playwright's driver lets its heap grow for thousands of pages before it collects in earnest.
    "NODE_OPTIONS": "--max-semi-space-size=8 --max-old-space-size=1536",
}

last_words: list[Callable[[], None]] = []
"""What the child does, from another thread, when it has lost its parent."""


def run_in_child(function: str, *arguments: Any) -> Generator[Any, None, None]:
    """Calls `function(send, *arguments)`, and yields what it sends. Its errors are raised here.

    The function is named as `module:name`, which spares the parent its imports.
    """
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    environment = {**_ENVIRONMENT, **os.environ}
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=environment)
        assert child.stdin
        assert child.stdout
        try:
            with suppress(BrokenPipeError):
                pickle.dump((function, arguments), child.stdin)
                child.stdin.flush()
            yield from _messages(child.stdout, log)
        finally:
            child.stdout.close()
            with suppress(BrokenPipeError):
                child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                child.wait(2 * GRACE_S)
            child.kill()
            child.wait()


def _messages(pipe: IO[bytes], log: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        while (message := pickle.load(pipe)) is not None:
            if isinstance(message, PagesightError):
                raise message
            yield message
        return
    log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
    raise PagesightError(f"The crawl's process died. {log.read().decode(errors='replace')}".strip())


def serve() -> NoReturn:
    """The child's side. None ends the messages."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, sending = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)

    def send(message: Any) -> None:
        with sending, suppress(BrokenPipeError):
            pickle.dump(message, pipe)
            pipe.flush()

    function, arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        pkgutil.resolve_name(function)(send, *arguments)
    except PagesightError as error:
        send(PagesightError(str(error)) if isinstance(error, PageError) else error)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        send(PagesightError(f"The crawl failed with {type(error).__name__}: {error} ({place.filename}:{place.lineno})"))
    send(None)
    os._exit(0)


def _die_with_parent() -> None:
    """Playwright's driver in turn sees its own input close, and closes the browser."""
    os.read(0, 1)
    threading.Timer(GRACE_S, os._exit, [1]).start()
    for action in last_words:
        with suppress(PagesightError):
            action()
    os._exit(1)
