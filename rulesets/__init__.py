"""The bundled systems, as text."""
