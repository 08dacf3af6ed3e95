"""Whether a source backs a sentence, and which of its passages do."""

from gistful.verify.verifier import Finding, Verifier

__all__ = ["Finding", "Verifier"]
