"""PSG (Yeo et al. 2018): the P-step and the S-step, tuning, and the paper's experiments."""
