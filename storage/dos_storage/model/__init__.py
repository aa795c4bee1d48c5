"""What is stored, as plain values: players, the table, drafts and changes. It does no I/O."""
