"""A real nginx on loopback, with the manual's configuration. The tests use it too."""

import getpass
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kiln/nginx/usr/sbin/nginx"
MANUAL = Path(__file__).resolve().parent.parent / "docs/cache.md"
WRITER = {"KILN_CACHE_USER": "ci", "KILN_CACHE_PASSWORD": "open sesame"}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder: Path, tls: bool = False) -> Iterator[str]:
    """Gives its URL. The folder gets store/, cache.crt, and a log with each request's connection."""
    (folder / "store").mkdir(parents=True)
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=kiln -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *certificate.split(), "-keyout", "cache.key", "-out", "cache.crt"], cwd=folder, check=True, capture_output=True)
    password = subprocess.check_output(["openssl", "passwd", "-apr1", WRITER["KILN_CACHE_PASSWORD"]], text=True)
    (folder / "writers").write_text(f"{WRITER['KILN_CACHE_USER']}:{password}")

    port = free_port()
    (server,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.S)
    server = server.replace("443 ssl", f"127.0.0.1:{port}{' ssl' if tls else ''}").replace("/etc/kiln/", "").replace("/var/cache/kiln", "store")
    temporary = "".join(f"{kind}_temp_path temporary;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    user = f"user {getpass.getuser()};" if os.geteuid() == 0 else ""
    log = "log_format brief '$connection $request_method $status'; access_log log brief;"
    (folder / "nginx.conf").write_text(f"daemon off; {user} pid pid; events {{}} http {{ {temporary} {log} {server} }}")
    with subprocess.Popen([PROGRAM, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as process:
        try:
            while not listens(port):
                if process.poll() is not None:
                    raise RuntimeError("nginx has ended")
                time.sleep(0.02)
            yield f"{'https' if tls else 'http'}://127.0.0.1:{port}"
        finally:
            process.terminate()
