"""One drawing of the map, for the desk as SVG and for mail as PNG."""
