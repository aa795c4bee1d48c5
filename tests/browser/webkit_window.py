#!/usr/bin/python3
"""A bare WebKitGTK browser for WebKitWebDriver: `webkit_window.py PROFILE WIDTH HEIGHT`.

Under automation, WebKit's own MiniBrowser keeps nothing on disk, so it cannot show a restart.
This runs on the system's Python, which has the bindings.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402


def main(profile: str, width: str, height: str) -> None:
    storage = WebKit2.WebsiteDataManager(
        base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache"
    )
    storage.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
    context = WebKit2.WebContext(website_data_manager=storage)
    context.set_preferred_languages(["en-US"])
    context.set_automation_allowed(True)
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    view.connect("close", Gtk.main_quit)
    window = Gtk.Window(child=view, default_width=int(width), default_height=int(height))
    window.show_all()

    def introduce(_context: WebKit2.WebContext, automation: WebKit2.AutomationSession) -> None:
        about = WebKit2.ApplicationInfo()
        about.set_name("WebKitGTK")
        about.set_version(
            WebKit2.get_major_version(), WebKit2.get_minor_version(), WebKit2.get_micro_version()
        )
        automation.set_application_info(about)
        automation.connect("create-web-view", lambda _: view)

    context.connect("automation-started", introduce)
    Gtk.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
