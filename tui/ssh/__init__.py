"""Hosting: the table on a socket, the SSH gate before it, and the process behind each seat."""
