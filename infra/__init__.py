"""Starts the cluster and its servers natively, on loopback."""
