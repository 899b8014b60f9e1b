# The simplest rope: each bead is on a spring to the one before it.
title: A rope of springs
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {beads: 5, g: 0, k: 0.07, friction: 0.68}
pointer:
  start: [320, 150]
  script:
    - path: {x: 320 + 210 * sin(t * pi / 2), y: 150 + 80 * sin(t * pi), for: 4}
bodies:
  bead:
    count: $beads
    circle: 11
    at: [pointer.x, pointer.y + (i + 1) * $g / $k]    # where it hangs at rest
    color: rgb(255 - 163 * i / $beads, 105, 153 + 89 * i / $beads)    # pink to blue
    motion:
      - spring: {to: previous, k: $k}
      - gravity: $g
      - friction: $friction
show:
  - {line: {from: previous, to: bead}, under: true}
  - cursor
