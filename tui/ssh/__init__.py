"""Hosting: the table on a socket, the SSH server before it, and the process behind each seat."""
