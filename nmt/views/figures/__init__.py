"""The pictures of the lesson, as SVG. `nmt/ui/figure/` plays and saves them."""
