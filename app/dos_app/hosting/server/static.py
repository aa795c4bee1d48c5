"""Serves the web client's files, compressed once and cached by the browser."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable
from pathlib import PurePosixPath

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response

from dos_app.hosting.client import Files, client_files, content
from dos_app.hosting.page import page_files, with_page_data

# Not from `mimetypes`: Windows takes those from its registry, where .js can be text/plain.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
}
_ALREADY_PACKED = (".png", ".woff2")
_SAFETY = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class StaticFiles:
    """Answers requests for the web page and for the files that it loads."""

    def __init__(self) -> None:
        files = client_files()
        # The web page asks for files under this name, which changes when any of them does.
        self._version = _fingerprint(files)
        self._files = files | page_files("served.js", files_at=f"{self._version}/")
        self._tag = f'W/"{_fingerprint(self._files)}"'
        self._packed: dict[str, asyncio.Task[bytes]] = {}

    async def respond(
        self, path: str, request: Headers, page_data: Callable[[], object]
    ) -> Response:
        versioned = path.startswith(f"{self._version}/")
        name = path.removeprefix(f"{self._version}/") or "index.html"
        if name not in self._files:
            return PlainTextResponse("Not found", 404)
        tag, page = self._tag, None
        keep = "private, max-age=31536000, immutable" if versioned else "no-cache"
        if name == "index.html":
            # The web page holds the scores, and Back would show a stored copy without asking.
            keep, page = "no-store", with_page_data(content(self._files[name]), page_data())
            tag = f'W/"{_fingerprint({name: page})}"'
        headers = _SAFETY | {"Cache-Control": keep, "ETag": tag, "Vary": "Accept-Encoding"}
        if request.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        suffix = PurePosixPath(name).suffix
        if page:
            body = page
        elif suffix not in _ALREADY_PACKED and "gzip" in request.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            body = await self._compressed(name)
        else:
            body = await asyncio.to_thread(content, self._files[name])
        return Response(body, 200, headers, _TYPES.get(suffix, "application/octet-stream"))

    async def _compressed(self, name: str) -> bytes:
        if name not in self._packed:
            work = asyncio.to_thread(lambda: gzip.compress(content(self._files[name]), 4))
            self._packed[name] = asyncio.create_task(work)
        return await asyncio.shield(self._packed[name])


def _fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for name, file in sorted(files.items()):
        mark = file if isinstance(file, bytes) else (file.stat().st_size, file.stat().st_mtime_ns)
        digest.update(repr((name, mark)).encode())
    return digest.hexdigest()[:12]
