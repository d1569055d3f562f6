"""Whatever is fitted to data: the head, the fusion and PSG."""
