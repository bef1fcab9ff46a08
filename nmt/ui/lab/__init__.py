"""The attention lab, below the heatmap. Each part is a function of a `Lab`."""
