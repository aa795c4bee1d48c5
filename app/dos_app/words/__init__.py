"""Turns what the rules and the storage know into sentences, for screens and command line."""
