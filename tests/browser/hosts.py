"""The two ways in which the app reaches a browser, behind one face, so that a test runs on both."""

import json
import re
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Page, expect

from tests.browser.harness import START_MS, Server, StaticHost, new_context, open_tab, wait_for_app
from tests.built_site import PATH
from tests.keeper import Keeper
from tests.support import MemoryFolder, open_session

# For the worker: a stand-in for iOS, where the database is lost until the page is reloaded.
LOSE_DATABASE = """() => {
    const [database, factory] = [IDBDatabase.prototype, IDBFactory.prototype];
    const real = [database.transaction, factory.open];
    self.regainDatabase = () => void ([database.transaction, factory.open] = real);
    database.transaction = factory.open = () => { throw new DOMException("Lost", "UnknownError") };
}"""
REFUSE_LOCAL_STORAGE = "() => { Storage.prototype.setItem = () => { throw new Error('full') } }"

_WITH_STORE = """async (argument) => {
    const done = (request) => new Promise((resolve, reject) => {
        request.onsuccess = request.oncomplete = () => resolve(request.result);
        request.onerror = request.onabort = () => reject(request.error);
    });
    const opening = indexedDB.open("dos-companion", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await done(opening);
    const transaction = database.transaction("files", "readwrite");
    const finished = done(transaction);
    const result = await (WORK)(transaction.objectStore("files"), done, argument);
    await finished;
    database.close();
    return result;
}"""
_PUT = """(store, done, files) => {
    for (const [name, text] of JSON.parse(files)) store.put(new TextEncoder().encode(text), name);
}"""
_GET = """async (store, done) => {
    const [names, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    return names.map((name, index) => [name, new TextDecoder().decode(contents[index])]);
}"""


def with_store(page: Page, work: str, argument: object = None):
    """Run `work(store, done, argument)` on the offline app's database."""
    return page.evaluate(_WITH_STORE.replace("WORK", work), argument)


def stored_files(page: Page) -> dict[str, bytes]:
    return {name: text.encode() for name, text in with_store(page, _GET)}


def store_folder(context: BrowserContext, plain_page: str, folder: Path) -> None:
    """Put a data folder's files in the offline app's database, from a page of the same host."""
    paths = [*folder.glob("*.json"), *folder.glob("*.cache")]
    files = [(path.name, path.read_text("utf-8")) for path in paths]
    with context.new_page() as page:
        page.goto(plain_page)
        with_store(page, _PUT, json.dumps(files))


def kept_catalogs(page: Page) -> list[str]:
    """The languages that the service worker has kept."""
    kept = (
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    return sorted(re.findall(r"locales/([\w-]+)\.mo", " ".join(page.evaluate(kept))))


def wait_until_cached(page: Page) -> None:
    expect(page.locator("#notice")).to_have_text("Ready to use offline", timeout=START_MS)


class Served:
    def __init__(self, browser: Browser, folder: Path) -> None:
        self.browser, self.folder = browser, folder
        self.server = Server(folder)
        self.url = self.server.url

    def phone(self, **options) -> BrowserContext:
        return new_context(self.browser, **options)

    def open(self, **options) -> Page:
        return open_tab(self.phone(**options), self.url)

    def move_to(self, folder: Path) -> None:
        self.close()
        self.__init__(self.browser, folder)

    def restart(self, page: Page) -> None:
        with page.expect_event("load", timeout=START_MS):
            self.server.restart()
        wait_for_app(page)

    def stored(self, _page: Page) -> Keeper:
        return open_session(self.folder)

    def close(self) -> None:
        self.server.kill()


class Offline:
    """Each new phone starts with the files that `folder` then holds."""

    def __init__(self, browser: Browser, folder: Path, www: Path) -> None:
        self.browser, self.folder = browser, folder
        self.host = StaticHost(www)
        self.url = self.host.url + PATH

    def phone(self, **options) -> BrowserContext:
        context = new_context(self.browser, **options)
        self.copy_folder_to(context)
        return context

    def copy_folder_to(self, context: BrowserContext) -> None:
        store_folder(context, self.host.url, self.folder)

    def open(self, **options) -> Page:
        return open_tab(self.phone(**options), self.url)

    def move_to(self, folder: Path) -> None:
        self.folder = folder

    def restart(self, page: Page) -> None:
        page.reload()
        wait_for_app(page)

    def stored(self, page: Page) -> Keeper:
        return open_session(MemoryFolder(stored_files(page)))

    def close(self) -> None:
        self.host.__exit__()
