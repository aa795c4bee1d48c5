"""The History tab: past games, players and backups."""
