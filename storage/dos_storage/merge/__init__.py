"""Works out what importing a file would change: who is who, and which copy of a game stays."""
