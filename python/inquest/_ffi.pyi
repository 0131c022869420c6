# The module itself is written by declare.py.
from typing import Any

ffi: Any
