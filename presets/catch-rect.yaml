# A press is in a rectangle when it is between both pairs of sides.
title: Catch a rectangle
extends: catch-circle
vars:
  miss: [445, 180]
  test: abs(px - x) < w / 2 && abs(py - y) < h / 2
bodies:
  shape: {rect: [210, 130]}
