"""Makes a store on loopback as slow to answer as a remote one, and counts its requests."""

import re
import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

# A client waits for each reply, so a request begins a read of its own.
REQUEST_LINE = re.compile(rb"(GET|HEAD|PUT|POST|DELETE) /\S* HTTP/1\.1\r\n")
READ_BYTES = 1 << 20


class DelayProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, store_url: str, delay_seconds: float) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        store = urlsplit(store_url)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.requests = 0
        self._store = (store.hostname, store.port or 80)
        self._delay_seconds = delay_seconds
        self._counting = threading.Lock()

    def finish_request(self, request: object, client_address: object) -> None:
        assert isinstance(request, socket.socket)
        with socket.create_connection(self._store) as store:
            replies = threading.Thread(target=self._relay, args=(store, request), daemon=True)
            replies.start()
            self._relay(request, store)
            replies.join()

    def _relay(self, source: socket.socket, target: socket.socket) -> None:
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # Clients hang up on replies that they have read enough of.
        with suppress(OSError):
            while data := source.recv(READ_BYTES):
                if REQUEST_LINE.match(data):
                    with self._counting:
                        self.requests += 1
                    time.sleep(self._delay_seconds)
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


@contextmanager
def running(store_url: str, delay_seconds: float) -> Iterator[DelayProxy]:
    with DelayProxy(store_url, delay_seconds) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
