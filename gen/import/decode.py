"""Turns the text on standard input into UTF-8, for decode.lua, which knows the two exit statuses."""

import sys

NOT_TEXT, NO_LIBRARY = 3, 127

try:
    from charset_normalizer import from_bytes
except ImportError:
    sys.exit(NO_LIBRARY)

# At its default threshold, the library takes a table of numbers for noise.
text = from_bytes(sys.stdin.buffer.read(), cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1).best()
if text is None:
    sys.exit(NOT_TEXT)
sys.stdout.buffer.write(str(text).encode())
