"""The commands of `nmt`. Each module adds its own to the parser."""
