"""LossApp: an offline desktop app that teaches loss functions."""

__version__ = "0.1.0"
