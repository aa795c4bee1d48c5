"""The entry point for `flet run` and `flet build`."""

from dos_app.hosting.native import app_storage, run_native

if __name__ == "__main__":
    run_native(app_storage())
