"""Getting many megabytes without holding up the window."""

_BLOCK = 1 << 20


def warm_memory(size: int) -> None:
    """Call it just before a long copy that fills this many bytes.

    A virtual machine takes up to 15 ms for each megabyte that it has not used lately. Other threads
    stand still during a copy, but not while bytes are joined, so the wait is better spent here.
    """
    if size > _BLOCK:
        b"".join([bytes(_BLOCK)] * (size // _BLOCK + 1))
