"""The window. The only package that uses pygame."""

import os

# pygame reads this as it loads. Its greeting would spoil an export on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
