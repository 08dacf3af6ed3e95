"""Rewriting by any OpenAI-compatible server, such as Ollama, llama.cpp or vLLM."""

from gistful.generate.endpoint.rewriter import Endpoint

__all__ = ["Endpoint"]
