"""A stand-in for assets/web/page/transfer.js, for the tests that have no browser."""

from base64 import b64decode, b64encode


class PageFiles:
    def __init__(self):
        self.picked = None  # a path
        self.bytes_read = 0
        self.downloads = {}  # by name
        self.failing = set()  # jobs
        self._arriving = {}

    def answer(self, number, job, **details):
        if job in self.failing:
            return {"answer": number, "error": "NotReadableError"}
        return {"answer": number, "value": self._do(job, **details)}

    def _do(self, job, name="", start=0, size=0, base64="", **_):
        if job == "describePicked":
            return {"name": self.picked.name, "size": self.picked.stat().st_size}
        if job == "readPiece":
            with self.picked.open("rb") as stream:
                stream.seek(start)
                self.bytes_read += len(piece := stream.read(size))
            return b64encode(piece).decode()
        if job == "addPiece":
            self._arriving[name] = self._arriving.get(name, b"")[:start] + b64decode(base64)
        elif job == "download":
            self.downloads[name] = self._arriving.pop(name)
        return None
