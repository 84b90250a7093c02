"""A folder served on loopback, as plain files and as a Hub dataset.

with FileServer(folder) as server:
    Source(server.url, cache)  # a base URL
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    Source(server.hub, cache)  # the same files, through huggingface_hub
"""

import hashlib
import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

CUT_OFF = "cut off"  # half of the body, and then the connection closes
HANG = "hang"  # no answer until the server stops
WEB_PAGE = "web page"  # status 200 with HTML, as a captive portal gives


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder, repo="owner/name"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repo, self.hub = repo, f"hf://datasets/{repo}"
        self.commits = {}  # the folder of each commit
        self.publish(folder)
        self.requests = []  # the path of each
        self.faults = defaultdict(list)  # by URL path: a status or one of the above, for each next request
        self.refusal = None  # a status for every request
        self.token = None  # that every request must carry
        self.stopping = threading.Event()

    def publish(self, folder):
        """Move the Hub's main branch, and the plain files, to another folder."""
        self.head = hashlib.sha1(str(len(self.commits)).encode()).hexdigest()
        self.commits[self.head] = Path(folder)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up early on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, unquote(urlsplit(self.path).path)
        server.requests.append(path)
        self.fault = server.faults[path].pop(0) if server.faults[path] else server.refusal
        if self.fault == HANG:
            server.stopping.wait()
        elif self.fault == WEB_PAGE:
            self.reply(200, b"<html>Please sign in</html>")
        elif isinstance(self.fault, int):
            self.reply(self.fault)
        elif server.token and self.headers["Authorization"] != f"Bearer {server.token}":
            self.reply(401, headers={"X-Error-Code": "RepoNotFound"})
        elif hub := re.fullmatch(r"(/api)?/datasets/([^/]+/[^/]+)(?:/(\w+)/([^/]+)/?(.*))?", path):
            self.answer_as_hub(*hub.groups()[1:])
        else:
            self.send_file(server.commits[server.head], path, {})

    do_HEAD = do_GET

    def answer_as_hub(self, repo, action, revision, path):
        commit = self.server.head if revision in (None, "main") else revision
        folder = self.server.commits.get(commit)
        if repo != self.server.repo:
            self.reply(401, headers={"X-Error-Code": "RepoNotFound"})
        elif folder is None:
            self.reply(404, headers={"X-Error-Code": "RevisionNotFound"})
        elif action == "resolve":
            self.send_file(folder, path, {"X-Repo-Commit": commit})
        elif action == "tree":
            files = [
                {
                    "type": "file",
                    "oid": "0",
                    "size": f.stat().st_size,
                    "path": f.relative_to(folder).as_posix(),
                }
                for f in folder.rglob("*")
                if f.is_file()
            ]
            self.reply(200, json.dumps(files).encode())
        else:
            self.reply(200, json.dumps({"id": repo, "sha": commit}).encode())

    def send_file(self, folder, path, headers):
        file = folder / path.lstrip("/")
        if ".." in file.parts or not file.is_file():
            self.reply(404, headers={**headers, "X-Error-Code": "EntryNotFound"})
        else:
            body = file.read_bytes()
            self.reply(200, body, {**headers, "ETag": f'"{hashlib.sha1(body).hexdigest()}"'})

    def reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if self.fault == CUT_OFF else body)

    def log_message(self, *arguments):
        pass
