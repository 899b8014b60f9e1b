# The first press falls between two arms of the star: a concave outline is tested exactly.
title: Catch a polygon
extends: catch-circle
vars:
  miss: [358, 150]
  test: edgesCrossedBy(rayFrom(px, py)) % 2 == 1
bodies:
  shape:
    polygon: [[0, -100], [26, -36], [95, -31], [42, 14], [59, 81],
              [0, 44], [-59, 81], [-42, 14], [-95, -31], [-26, -36]]
