"""How the package reaches a cluster."""

import json
import os
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from unittest import mock

import optjob
from optjob import _cluster


class Connection(unittest.TestCase):
    def configure(self, server: str, **env: str) -> None:
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "config")
        kubeconfig = {
            "clusters": [{"name": "a", "cluster": {"server": server}}],
            "users": [{"name": "a", "user": {"token": "letmein"}}],
            "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
            "current-context": "a",
        }
        path.write_text(json.dumps(kubeconfig))
        self.enterContext(mock.patch.dict(os.environ, {"KUBECONFIG": str(path), **env}, clear=True))

    def test_the_token_is_sent(self) -> None:
        tokens = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                tokens.append(self.headers["Authorization"])
                self.send_response_only(403)
                self.end_headers()

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.handle_request, daemon=True).start()
            self.configure(f"http://127.0.0.1:{server.server_port}")
            with self.assertRaises(optjob.ServerError):
                optjob.get("a")
        self.assertEqual(tokens, ["Bearer letmein"])

    def test_proxies_are_chosen_as_kubectl_chooses_them(self) -> None:
        """No request is made."""
        env = {"HTTPS_PROXY": "http://127.0.0.1:1", "http_proxy": "http://127.0.0.1:2"}
        for server, port in {"192.0.2.1": None, "127.0.0.1": None, "198.51.100.1": 1}.items():
            self.configure(f"https://{server}", NO_PROXY="192.0.2.0/24", **env)
            proxy = _cluster._connect()[0].rest_client.pool_manager.proxy
            self.assertEqual(proxy and proxy.port, port, server)
