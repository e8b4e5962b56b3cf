"""Starts PostgreSQL, Redis and an S3 server on loopback, each for the length of a `with` block."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

START_TIMEOUT_S = 120
BUCKET = "lakes"


def free_ports(count: int) -> list[int]:
    """SeaweedFS also takes each port + 10,000, which must stay below the ephemeral range."""
    ports: set[int] = set()
    while len(ports) < count:
        port = random.SystemRandom().randrange(11_000, 21_000)
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 10_000)),
        ):
            ports.add(port)
    return list(ports)


@contextmanager
def s3_server(folder: Path, key: str, secret: str) -> Iterator[str]:
    """SeaweedFS where it is installed, else moto's server. Gives the endpoint, which has the bucket `BUCKET`."""
    s3, master, volume, filer = free_ports(4)
    folder.mkdir(parents=True, exist_ok=True)
    if weed := shutil.which("weed") or shutil.which(Path(__file__).parents[1] / ".tools/seaweedfs/bin/weed"):
        identity = {"name": key, "credentials": [{"accessKey": key, "secretKey": secret}], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        command = [
            *(str(weed), "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
            *(f"-master.port={master}", f"-volume.port={volume}", f"-filer.port={filer}"),
            *("-master.volumeSizeLimitMB=256", "-volume.max=100"),
            *("-s3", f"-s3.port={s3}", "-s3.port.iceberg=0", f"-s3.config={folder / 's3.json'}"),
        ]
    else:
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(s3)]
    endpoint = f"http://127.0.0.1:{s3}"
    config = Config(retries={"total_max_attempts": 1}, region_name="us-east-1")
    client = boto3.client(
        "s3", endpoint_url=endpoint, aws_access_key_id=key, aws_secret_access_key=secret, config=config
    )

    def takes_writes() -> None:
        with suppress(ClientError):
            client.create_bucket(Bucket=BUCKET)
        client.put_object(Bucket=BUCKET, Key="ready", Body=b"ready")

    with _server(command, folder / "server.log", takes_writes, signal.SIGKILL):
        yield endpoint


@contextmanager
def redis_server(folder: Path, password: str) -> Iterator[str]:
    (port,) = free_ports(1)
    (settings := folder / "redis.conf").touch(mode=0o600)
    settings.write_text(f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
    with _server(
        ["redis-server", str(settings)],
        folder / "redis.log",
        lambda: socket.create_connection(("127.0.0.1", port)).close(),
    ):
        yield f"redis://:{password}@127.0.0.1:{port}/0"


@contextmanager
def postgresql_server(folder: Path, password: str) -> Iterator[str]:
    """Its data lasts as long as it runs. It refuses to run as root, and then runs as the user `postgres`."""
    (port,) = free_ports(1)
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).resolve().parent
    with tempfile.TemporaryDirectory() as scratch:
        owner: dict[str, Any] = {"user": "postgres" if os.geteuid() == 0 else None, "cwd": scratch}
        if owner["user"]:
            shutil.chown(scratch, owner["user"])
        Path(scratch, "password").write_text(password)
        initdb = [
            programs / "initdb",
            "-D",
            "data",
            "-U",
            "airflow",
            "--auth=scram-sha-256",
            "--pwfile=password",
            "-E",
            "UTF8",
        ]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **owner)
        command = [str(programs / "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", scratch]
        ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        with _server(
            command, folder / "postgresql.log", lambda: subprocess.run(ready, check=True), signal.SIGINT, **owner
        ):
            yield f"postgresql+psycopg2://airflow:{password}@127.0.0.1:{port}/postgres"


@contextmanager
def _server(
    command: list[str], log: Path, probe: Callable[[], object], stop: int = signal.SIGTERM, **options: Any
) -> Iterator[None]:
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options) as process,
    ):
        try:
            deadline = time.monotonic() + START_TIMEOUT_S
            while not _answers(probe):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.2)
            yield
        finally:
            process.send_signal(stop)


def _answers(probe: Callable[[], object]) -> bool:
    with suppress(OSError, subprocess.CalledProcessError, BotoCoreError, ClientError):
        probe()
        return True
    return False
