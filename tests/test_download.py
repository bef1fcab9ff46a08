import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from test_corpus import PAIRS, SAVED

from nmt import NmtError
from nmt.corpus import download, open_corpus


@pytest.fixture
def server():
    release = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/silent":
                release.wait()
                return
            body = (
                b"<html>Log in to the Wi-Fi</html>"
                if self.path == "/portal"
                else SAVED["two files"]
            )
            refused = self.path == "/gone" or "Python" in self.headers["User-Agent"]
            self.send_response(406 if refused else 200)
            self.send_header("Content-Length", str(10**9 if self.path == "/huge" else len(body)))
            self.end_headers()
            self.wfile.write(body[:100] if self.path == "/short" else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        server.address = f"http://127.0.0.1:{server.server_port}"
        yield server
        release.set()
        server.shutdown()


def test_it_shows_progress_and_downloads_once(server, monkeypatch):
    monkeypatch.delenv("NMT_TATOEBA_URL", raising=False)
    monkeypatch.setattr(
        download, "_ADDRESSES", [f"{server.address}/gone", f"{server.address}/whole"]
    )
    seen = []
    for _ in range(2):
        assert (
            open_corpus("tatoeba", "zh-en", progress=lambda *step: seen.append(step)).pairs == PAIRS
        )
    size = len(SAVED["two files"])
    assert seen[-1] == (size, size) and seen.count(seen[-1]) == 1


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone", "answered 406"),
        ("short", "cut short"),
        ("silent", "timed out"),
        ("portal", "no row with two"),
        ("huge", "limit of 200 MB"),
    ],
)
def test_a_failed_download_is_not_kept(server, monkeypatch, path, cause):
    monkeypatch.setenv("NMT_TATOEBA_URL", f"{server.address}/{path}")
    monkeypatch.setattr(download, "_SILENT_SECONDS", 0.5 if path == "silent" else 15)
    with pytest.raises(NmtError, match=cause):
        open_corpus("tatoeba", "zh-en")
    assert not download.tatoeba_file().exists()


def test_offline(server, monkeypatch):
    monkeypatch.setenv("NMT_TATOEBA_URL", server.address)
    server.shutdown()
    server.server_close()
    with pytest.raises(NmtError, match="Are you offline"):
        open_corpus("tatoeba", "zh-en")
