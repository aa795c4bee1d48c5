"""Reads score sheets from CSV files and workbooks."""
