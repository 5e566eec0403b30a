"""Serves the page to this machine's browser, and joins each of its sockets to an engine's stdio."""

import json
import os
import secrets
import socket
import subprocess
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import IO, Mapping, Optional

from . import websocket
from .state import State

PAGE = Path(__file__).with_name("page")
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css",
         ".svg": "image/svg+xml"}
MOST_BODY_BYTES = 64 << 20
SECONDS_TO_RELOAD = 3.0


class Bridge(ThreadingHTTPServer):
    """Every path starts with a token, since other users and other sites can reach loopback too."""

    request_queue_size = 64  # a browser asks for all the modules at once

    def __init__(self, engine: str, config: Mapping[str, object], loaded: bytes) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.engine = engine
        self.state = State()
        self.host = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.token = secrets.token_urlsafe(24)
        # A browser's command line is public, so it gets another token, which works once.
        self.tickets = [secrets.token_urlsafe(24)]
        self.files = {path.name: path.read_bytes() for path in PAGE.iterdir()
                      if path.suffix in TYPES}
        self.files["config.js"] = f"export const bridge = {json.dumps(config)};\n".encode()
        self.files["load"] = loaded
        self.lock = threading.Lock()
        self.sockets = 0
        self.left_at: Optional[float] = None

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's would look the machine's name up

    def address(self, token: str) -> str:
        return f"http://{self.host}/{token}/"

    def count_socket(self, change: int) -> None:
        with self.lock:
            self.sockets += change
            self.left_at = None if self.sockets else time.monotonic()

    def serve_while_wanted(self) -> None:
        """Until the last page has gone, and has not come back as after a reload."""
        self.timeout = 0.2
        while (left := self.left_at) is None or time.monotonic() < left + SECONDS_TO_RELOAD:
            self.handle_request()

    def handle_error(self, request: object, client_address: object) -> None:
        """A page that is closed in the middle of a request is no news."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Bridge

    def log_message(self, format: str, *args: object) -> None:
        """The paths hold the token."""

    def answer(self, status: HTTPStatus, body: bytes = b"", **headers: str) -> None:
        self.send_response(status)
        headers = {"Content_Type": "text/plain", "Content_Length": str(len(body)),
                   "Cache_Control": "no-store", "X_Content_Type_Options": "nosniff",
                   "Content_Security_Policy": "frame-ancestors 'none'", **headers}
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def respond(self) -> None:
        bridge = self.server
        token, _, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        # A browser names no origin when it only opens a page or reads from the same site.
        is_reading = self.command == "GET" and name != "engine"
        origin = self.headers.get("Origin", f"http://{bridge.host}" if is_reading else "")
        is_ours = self.headers.get("Host") == bridge.host and origin == f"http://{bridge.host}"
        with bridge.lock:
            is_ticket = is_ours and any(matches(token, ticket) for ticket in bridge.tickets)
            if is_ticket:
                bridge.tickets.clear()
        if is_ticket:
            self.answer(HTTPStatus.SEE_OTHER, Location=f"/{bridge.token}/")
        elif not is_ours or not matches(token, bridge.token):
            self.answer(HTTPStatus.FORBIDDEN, b"Open the address that ttt-gui printed.\n",
                        Connection="close")
        elif name == "engine":
            self.join_engine()
        elif name.startswith("state/"):
            self.use_state(name.removeprefix("state/"))
        elif is_reading and (name := name or "index.html") in bridge.files:
            self.answer(HTTPStatus.OK, bridge.files[name],
                        Content_Type=TYPES.get(Path(name).suffix, "application/octet-stream"))
        else:
            self.answer(HTTPStatus.NOT_FOUND, Connection="close")

    do_GET = do_PUT = do_POST = do_DELETE = respond

    def use_state(self, name: str) -> None:
        state = self.server.state
        size = int(self.headers.get("Content-Length", 0))
        if not 0 <= size <= MOST_BODY_BYTES or len(body := self.rfile.read(size)) < size:
            self.answer(HTTPStatus.BAD_REQUEST, b"the game is too large or was cut short",
                        Connection="close")
            return
        try:
            if self.command == "PUT":
                state.write(name, body)
            elif self.command == "POST":
                state.path(body.decode("latin-1")).rename(state.path(name))
            elif self.command == "DELETE":
                state.path(name).unlink()
            content = state.read(name) if self.command == "GET" else b""
        except FileNotFoundError:
            self.answer(HTTPStatus.NOT_FOUND if self.command == "PUT" else HTTPStatus.NO_CONTENT)
        except OSError as error:
            self.answer(HTTPStatus.INTERNAL_SERVER_ERROR,
                        os.fsencode(f"{state.folder}: {error.strerror}"))
        else:
            self.answer(HTTPStatus.OK, content)

    def join_engine(self) -> None:
        self.close_connection = True
        with subprocess.Popen([self.server.engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              start_new_session=True) as engine:
            assert engine.stdin and engine.stdout
            self.server.count_socket(1)
            sending = threading.Lock()
            replies = threading.Thread(target=self.pass_replies, args=(engine.stdout, sending),
                                       daemon=True)
            try:
                self.send_response(HTTPStatus.SWITCHING_PROTOCOLS)
                self.send_header("Upgrade", "websocket")
                self.send_header("Connection", "Upgrade")
                self.send_header("Sec-WebSocket-Accept",
                                 websocket.accept_key(self.headers.get("Sec-WebSocket-Key", "")))
                self.end_headers()
                replies.start()
                self.pass_requests(engine.stdin, sending)
            finally:
                engine.kill()
                self.server.count_socket(-1)

    def pass_requests(self, requests: IO[bytes], sending: threading.Lock) -> None:
        for kind, payload in websocket.frames(self.rfile):
            if kind == websocket.PING:
                with sending:
                    self.wfile.write(websocket.frame(websocket.PONG, payload[:125]))
            elif kind != websocket.PONG:
                requests.write(payload)
                requests.flush()

    def pass_replies(self, replies: IO[bytes], sending: threading.Lock) -> None:
        with suppress(OSError, ValueError):  # the page has closed the socket
            while text := os.read(replies.fileno(), 60000):
                with sending:
                    self.wfile.write(websocket.frame(websocket.TEXT, text))
            self.connection.shutdown(socket.SHUT_RDWR)


def matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
