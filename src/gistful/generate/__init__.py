"""Writing sentences: token search, the ONNX engine and the endpoint client."""
