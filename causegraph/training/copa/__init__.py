"""The default reasoner: a linear head on XLM-R, and a LoRA adapter that starts from it."""
