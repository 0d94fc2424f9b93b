"""Fits weights to the tensors that Chartline streams in, and writes them out. It knows nothing of notes."""
