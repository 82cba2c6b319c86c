"""Figures, lectures and worksheets as files."""
