"""A loopback proxy that cuts connections in the middle of their traffic."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.servers import HOST


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target):
        super().__init__((HOST, 0), _Relay)
        self.port, self.target, self.cuts = self.server_address[1], target, 0
        self._fuses, self._lock = [], threading.Lock()

    def cut_after(self, size):
        """Cut whichever connection carries the byte that is this far ahead."""
        with self._lock:
            self._fuses.append(size)

    def allowance(self, size):
        """How many of these bytes may pass."""
        with self._lock:
            if not self._fuses:
                return size
            if self._fuses[0] < size:
                self.cuts += 1
                return self._fuses.pop(0)
            self._fuses[0] -= size
            return size


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection((HOST, self.server.target)) as upstream:
            peers = {self.request: upstream, upstream: self.request}
            for end in peers:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for source in select.select(list(peers), [], [])[0]:
                    data = source.recv(65536)
                    allowed = self.server.allowance(len(data))
                    peers[source].sendall(data[:allowed])
                    if not data or allowed < len(data):
                        return


@contextmanager
def proxy(target):
    with Proxy(target) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
