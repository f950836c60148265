"""All that can be seen. `stage` makes each window when it is first needed, so none of it slows the start."""
