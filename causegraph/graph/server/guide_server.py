"""Serve the guide and the style to the Browser of a server that causegraph does not manage."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from causegraph.graph.server.guide import guide_files


class _Handler(BaseHTTPRequestHandler):
    def do_OPTIONS(self) -> None:
        self._answer(HTTPStatus.OK, "")

    def do_GET(self) -> None:
        content = guide_files().get(self.path.partition("?")[0])
        self._answer(HTTPStatus.OK if content else HTTPStatus.NOT_FOUND, content or "")

    def _answer(self, status: HTTPStatus, content: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        # Browser runs on another origin, and both files are public.
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Access-Control-Allow-Headers", "*")
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *_: object) -> None:
        pass


def guide_server(port: int = 0) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), _Handler)
