"""Games that travel from phone to phone inside a link, with no server."""
