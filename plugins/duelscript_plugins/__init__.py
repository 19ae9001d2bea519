"""The bundled plugins. They import only the public API."""
