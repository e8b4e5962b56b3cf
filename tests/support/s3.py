"""An S3 server on loopback: SeaweedFS where it is installed, else moto's."""

import json
import random
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from uuid import uuid4

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

START_TIMEOUT_S = 120


def free_ports(count):
    """SeaweedFS also takes each port + 10,000, which must stay below the ephemeral range."""
    ports = []
    while len(ports) < count:
        port = random.SystemRandom().randrange(11_000, 21_000)
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 10_000)),
        ):
            ports.append(port)
    return ports


@contextmanager
def s3_server(folder):
    s3, master, volume, filer = free_ports(4)
    if shutil.which("weed"):
        identity = {"name": "test", "credentials": [{"accessKey": "test", "secretKey": "test"}], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        command = [
            *("weed", "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
            *(
                f"-master.port={master}",
                f"-volume.port={volume}",
                f"-filer.port={filer}",
                "-master.volumeSizeLimitMB=256",
            ),
            *("-volume.max=100", "-s3", f"-s3.port={s3}", "-s3.port.iceberg=0", f"-s3.config={folder / 's3.json'}"),
        ]
    else:
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(s3)]
    log = folder / "server.log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            _create_bucket(f"http://127.0.0.1:{s3}", process, log)
            yield f"http://127.0.0.1:{s3}"
        finally:
            process.kill()


def new_bucket():
    return f"s3://lakes/{uuid4().hex}"


def _create_bucket(endpoint, process, log):
    client = boto3.client("s3", endpoint_url=endpoint, config=Config(retries={"total_max_attempts": 1}))
    deadline = time.monotonic() + START_TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(BotoCoreError, ClientError):
            client.create_bucket(Bucket="lakes")
        with suppress(BotoCoreError, ClientError):
            client.put_object(Bucket="lakes", Key="ready", Body=b"ready")
            return
        time.sleep(0.2)
    raise RuntimeError(f"The S3 server did not start:\n{log.read_text()[-2000:]}")
