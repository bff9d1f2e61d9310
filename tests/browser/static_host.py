"""A plain file server on loopback, which has the site under a sub-path."""

import gzip
import threading
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

PREFIX = "/course/svm"
COMPRESSED = (".html", ".js", ".json", ".css", ".wasm", ".txt")  # as on GitHub Pages


@lru_cache(maxsize=256)
def compressed(content):
    return gzip.compress(content, 6)


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def translate_path(self, path):
        self.directory = str(self.host.folder)
        inside = path.startswith(PREFIX)
        return super().translate_path(path.removeprefix(PREFIX) if inside else "/nowhere")

    def guess_type(self, path):
        return self.host.types.get(Path(path).suffix) or super().guess_type(path)

    def send_head(self):
        if self.host.down:
            self.close_connection = True
            return None
        if "/python-" in self.path:
            self.host.python_may_load.wait()
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if self.path.split("?")[0].endswith("/") else file
        if not (self.host.compress and file.is_file()):
            return super().send_head()
        content = file.read_bytes()
        self.send_response(200)
        if file.suffix in COMPRESSED:
            content = compressed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", len(content))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.host.sent.append((self.path, len(content)))
        return BytesIO(content)

    def log_message(self, *arguments):
        pass


class StaticHost:
    def __init__(self, folder, compress=False, types=None):
        self.folder, self.compress, self.types = folder, compress, types or {}
        self.down, self.sent = False, []
        self.python_may_load = threading.Event()
        self.python_may_load.set()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, self), False)
        self.server.request_queue_size = 128
        self.server.handle_error = lambda *_: None  # a closed tab is no error
        self.server.server_bind()
        self.server.server_activate()
        self.url = f"http://127.0.0.1:{self.server.server_port}{PREFIX}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.down = True
        self.python_may_load.set()
        self.server.shutdown()
        self.server.server_close()
