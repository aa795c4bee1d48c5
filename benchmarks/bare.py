"""The yardstick: a bare Flet counter, which goes through the same hosts as the app."""

import sys

import flet as ft


def draw(page: ft.Page, _host: object = None) -> None:
    count = ft.Text("0")

    def add() -> None:
        count.value = str(int(count.value) + 1)

    page.add(ft.Semantics(content=count, container=True), ft.Button("Add", on_click=add))


if sys.platform == "emscripten":
    ft.run(draw)
elif __name__ == "__main__":
    import flet_web.fastapi  # noqa: F401  (before it listens, as `ft.run` does)

    from dos_app.hosting.server.serve import listen, run

    run(listen(int(sys.argv[-1])), lambda: draw)
