"""The phone or computer that a page is on: its language, its sizes and what it may do."""

import asyncio
from dataclasses import dataclass, field
from datetime import date, datetime

import flet as ft

from dos_app import i18n
from dos_app.ui.page.browser import Browser, Facts
from dos_app.ui.page.host import Host
from dos_app.ui.widgets.look import Look, current_look
from dos_rules.periods import evening_of
from dos_storage import StoreReader
from dos_storage.model.players import Settings

TICK_MILLISECONDS = 8
NATIVE_DRAWING_SECONDS = 0.08  # a native client cannot say when it has drawn


@dataclass(eq=False)
class Device:
    """What is known of the device that shows this page."""

    page: ft.Page
    host: Host
    stored: StoreReader
    browser: Browser | None = None
    language: str = "en"
    text_scale: float = 1
    has_keyboard: bool = False  # Tab has been pressed
    is_tabbing: bool = False  # and nothing has been typed since
    link: str | None = None  # to a game, which the web page keeps until the app is done with it
    guest_settings: Settings = field(default_factory=Settings)
    days: tuple[date, ...] = ()  # today's date, and tonight's: they differ in the small hours
    _widgets_speak: str = "en"

    @property
    def facts(self) -> Facts:
        return self.browser.facts if self.browser else Facts()

    @property
    def settings(self) -> Settings:
        return self.stored.roster.settings if self.host.keeps_settings else self.guest_settings

    def attach(self, browser: Browser) -> None:
        """Take on the facts of a web page that has just loaded, or loaded again."""
        self.browser = browser
        self.language = i18n.best_language(browser.facts.languages)
        self.text_scale = browser.facts.scale
        self.guest_settings = browser.facts.settings
        browser.send(starting=True)

    def follow_clock(self, now: datetime) -> bool:
        """Say whether the day has changed since the last call."""
        before, self.days = self.days, (now.date(), evening_of(now))
        return self.days != before

    async def until_drawn(self) -> None:
        """Wait until the client has drawn all that it was sent."""
        if self.browser:
            await self.browser.ask("draw", bool)
        else:
            await asyncio.sleep(NATIVE_DRAWING_SECONDS)

    def vibrate(self) -> None:
        if self.browser and self.facts.vibrates:
            self.browser.send(vibrate=TICK_MILLISECONDS)
        elif self.browser is None and self.page.platform and self.page.platform.is_mobile():
            self.page.run_task(ft.HapticFeedback().selection_click)

    def localize_widgets(self) -> None:
        """Have Flet's own widgets, such as a field's Paste menu, speak the current language."""
        if (code := i18n.language.get()) != self._widgets_speak:
            self._widgets_speak = code
            language, *others = code.split("-")
            region = next((part for part in others if part.isupper()), None)
            script = next((part for part in others if part.istitle()), None)
            locale = ft.Locale(language, region, script)
            self.page.locale_configuration = ft.LocaleConfiguration(
                [locale, ft.Locale("en")], locale
            )
            self.page.update()

    def use(self) -> None:
        """Make this device's language and sizes the current ones, for the rest of the task."""
        page, settings, facts = self.page, self.settings, self.facts
        language = i18n.best_language([settings.language or "", self.language])
        i18n.language.set(language)
        left, top, right, bottom = facts.insets
        look = Look(
            dark=page.platform_brightness is ft.Brightness.DARK,
            scale=min(2, max(settings.text_size / 100, self.text_scale)),
            width=max(1, (page.width or 360) - left - right),
            height=max(1, (page.height or 740) - top - bottom),
            language=language,
            device_scale=self.text_scale,
            moves=not facts.reduced_motion,
            has_keyboard=self.has_keyboard,
            days=self.days,
        )
        current_look.set(look)
