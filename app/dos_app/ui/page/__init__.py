"""The state of one open page: its navigation, taps, messages and device."""
