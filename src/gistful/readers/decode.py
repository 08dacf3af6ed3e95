"""Bytes to text."""


def encoding_of(data: bytes) -> str:
    """The name of the codec that `data` is most likely in."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """The text in `data`, whatever its encoding, without a byte-order mark."""
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
