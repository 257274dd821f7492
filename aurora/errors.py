"""The one error that users are meant to read."""


class AuroraError(Exception):
    """Bad input, with a pt-BR message that names the cause and needs no traceback."""

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the message alone."""
        return [str(self)]
