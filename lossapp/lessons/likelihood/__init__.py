"""Where losses come from, and objectives that are maximised."""
