"""An iPhone's notch and home indicator, as Chromium can stand in for them."""

from weakref import WeakKeyDictionary

from playwright.sync_api import CDPSession, Locator, Page

UPRIGHT = {"top": 47, "bottom": 34}
ON_ITS_SIDE = {"left": 47, "right": 47, "bottom": 21}
_SIDES = ("left", "top", "right", "bottom")
_devtools: WeakKeyDictionary[Page, CDPSession] = WeakKeyDictionary()


def set_insets(page: Page, insets: dict[str, int]) -> None:
    if page not in _devtools:
        _devtools[page] = page.context.new_cdp_session(page)
    everywhere = dict.fromkeys(_SIDES, 0) | insets
    _devtools[page].send("Emulation.setSafeAreaInsetsOverride", {"insets": everywhere})


def wait_until_clear(controls: Locator, insets: dict[str, int]) -> None:
    """Until there are such controls, and all lie inside the insets."""
    controls.first.wait_for(state="attached")
    controls.page.wait_for_function(
        """([nodes, [left, top, right, bottom]]) => nodes.every((node) => {
            const box = node.getBoundingClientRect();
            return box.width && box.left >= left && box.top >= top
                && box.right <= innerWidth - right && box.bottom <= innerHeight - bottom;
        })""",
        arg=[controls.element_handles(), [insets.get(side, 0) for side in _SIDES]],
    )
