"""A TCP relay on loopback that can do to its connections what a change of network does."""

import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Connection(BaseRequestHandler):
    def handle(self):
        self.network = self.server.network
        with socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
            Thread(target=self.relay, args=[target, self.request], daemon=True).start()
            self.server.connections.add(self)
            self.relay(self.request, target)
            self.server.connections.remove(self)

    def relay(self, source, destination):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.network == self.server.network:
                    destination.sendall(data)
            if self.network == self.server.network:
                destination.shutdown(socket.SHUT_WR)


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), Connection)
        self.target_port = target_port
        self.root = f"http://127.0.0.1:{self.server_address[1]}"
        self.network = 0
        self.connections = set()

    def change_network(self):
        """The open connections stay open and carry nothing more, while new ones work."""
        self.network += 1


@contextmanager
def relaying_to(server):
    with Relay(server.port) as relay:
        Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        yield relay
        relay.shutdown()
