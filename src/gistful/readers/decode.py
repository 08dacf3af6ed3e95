"""Bytes to text."""


def decode(data: bytes) -> str:
    """The text in `data`, whatever its encoding, without a byte-order mark."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace").removeprefix("\ufeff")
