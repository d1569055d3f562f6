"""Text to terms, sentences and causal spans; translators and word linking."""
