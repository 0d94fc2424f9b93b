"""Saves the encoder's tokenizer, which Chartline needs before it can build any tensor."""

from pathlib import Path

from transformers import AutoTokenizer

from .stream import read_job

if __name__ == "__main__":
    job, _ = read_job()
    tokenizer = AutoTokenizer.from_pretrained(job["encoder"]).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    Path(job["out"]).mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(Path(job["out"], "tokenizer.json")), pretty=False)
