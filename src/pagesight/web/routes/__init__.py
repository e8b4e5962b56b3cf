"""The routes of the web app, one module for each screen or group."""
