"""The plots, marks and arithmetic that several lessons use."""
