"""Drops a file on a window as a file manager would, by the XDND protocol, which xdotool lacks."""

import ctypes
import struct

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
EVENT_BYTES = 192
HEADER = "iLiP"  # An event's type, serial number, whether it was sent, and its display.


def drop(display_name, target, uri):
    """Returns once the target has taken the drop."""
    library = ctypes.CDLL("libX11.so.6")

    def call(name, *arguments):
        function = getattr(library, name)
        function.restype = ctypes.c_ulong
        return function(*(ctypes.c_ulong(a) if isinstance(a, int) else a for a in arguments))

    def atom(name):
        return call("XInternAtom", display, name.encode(), 0)

    def send(kind, layout, *fields):
        event = struct.pack(HEADER + layout, kind, 0, 1, display, *fields)
        call("XSendEvent", display, target, 0, 0, event.ljust(EVENT_BYTES, b"\0"))

    def tell(message, *data):
        send(CLIENT_MESSAGE, "LLi5l", target, atom(message), 32, source, *data)

    def receive(kind, layout):
        event = ctypes.create_string_buffer(EVENT_BYTES)
        while struct.unpack_from("i", event)[0] != kind:
            call("XNextEvent", display, event)
        return struct.unpack_from(HEADER + layout, event)[4:]

    display = call("XOpenDisplay", display_name.encode())
    try:
        root = call("XDefaultRootWindow", display)
        source = call("XCreateSimpleWindow", display, root, 0, 0, 1, 1, 0, 0, 0)
        call("XSetSelectionOwner", display, atom("XdndSelection"), source, 0)
        tell("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
        tell("XdndDrop", 0, 0, 0, 0)
        _, asker, selection, kind, place, time = receive(SELECTION_REQUEST, "6L")
        text = uri.encode() + b"\r\n"
        call("XChangeProperty", display, asker, place, kind, 8, 0, text, len(text))
        send(SELECTION_NOTIFY, "5L", asker, selection, kind, place, time)
        receive(CLIENT_MESSAGE, "L")  # XdndFinished
    finally:
        call("XCloseDisplay", display)
