"""SVG shapes and the heatmap, which the lesson's pictures and a saved `Sentence` share."""
