"""Caches to build against, all on loopback."""

import http.server
import sys
import threading

from support.programs import SOURCES

sys.path.append(str(SOURCES / "bench"))
from nginx import WRITER, free_port, nginx  # noqa: E402, F401


def serve(test, answer):
    """Returns the URL of a server that calls answer(handler) for each request."""

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer(self)

        do_PUT = do_GET

        def reply(self, status, body=b"", length=None):
            self.send_response(status)
            self.send_header("Content-Length", len(body) if length is None else length)
            self.end_headers()
            self.wfile.write(body)
            self.close_connection = length is not None

        def log_message(self, *words):
            pass

    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 128

        def handle_error(self, *details):
            pass

    server = Server(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    test.addCleanup(server.server_close)
    test.addCleanup(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}"
