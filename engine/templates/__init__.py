"""Reads an author's YAML template, and draws fair variants from it."""
