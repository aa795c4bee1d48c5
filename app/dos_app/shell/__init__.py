"""The frame around every screen: start-up, navigation and messages."""
