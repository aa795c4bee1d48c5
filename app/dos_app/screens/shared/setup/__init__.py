"""Setting a game up, and correcting that later: the forms that Score and History share."""
