"""Charts: one model and one layout, which the screen and the SVG writer both draw."""
