"""The window on a run, live or replayed. Start reading at viewer.py."""

import os
import sys

if sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ:
    # X takes a frame straight from memory. With no GPU, going through OpenGL doubles its cost.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
