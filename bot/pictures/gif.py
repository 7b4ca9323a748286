"""Encodes frames as a GIF, one at a time. Pillow's `save` would keep every frame until the last."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

from bot.pictures.canvas import PALETTE

_UNCHANGED = len(PALETTE) // 3
"""The first index after the palette, which stands for a transparent pixel."""
_WHERE_ZERO = [255] + [0] * 255
_KEEP = 1
"""The disposal method that leaves a frame under the next."""
_TRAILER = b";"


def as_gif(shots: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Encode frames, each with its duration in ms. Only what differs from the frame before is stored."""
    gif = bytearray()
    before = None
    for frame, duration_ms in shots:
        indexes = Image.frombytes("L", frame.size, frame.tobytes())
        if before is None:
            header, _ = GifImagePlugin.getheader(frame.copy(), info={"loop": 0})
            parts = header + GifImagePlugin.getdata(indexes, duration=duration_ms, disposal=_KEEP)
        else:
            difference = ImageChops.difference(indexes, before)
            box = difference.getbbox() or (0, 0, 1, 1)
            patch = indexes.crop(box)
            patch.paste(_UNCHANGED, mask=difference.crop(box).point(_WHERE_ZERO, "1"))
            parts = GifImagePlugin.getdata(
                patch, box[:2], duration=duration_ms, disposal=_KEEP, transparency=_UNCHANGED
            )
        gif += b"".join(parts)
        parts.clear()  # Pillow's list belongs to a class, which lingers until garbage is collected
        before = indexes
    return bytes(gif + _TRAILER)
