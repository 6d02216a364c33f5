"""Bots that are files. Each runs in a process of its own, where it can be killed."""
