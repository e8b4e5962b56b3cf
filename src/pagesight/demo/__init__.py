"""The bundled demonstration. Internal."""
