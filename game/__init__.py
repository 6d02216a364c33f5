"""The games. The supported interface is the `mazewars` command: see docs/commands.md."""

__all__: list[str] = []
