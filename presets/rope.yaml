# Each bead falls, and is then pulled to within a link of the one before. A link cannot stretch, so the
# rope holds under any pointer. Try `--pointer FILE --fit`, or `--loop seamless --duration 4`.
title: A rope of twelve beads
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  beads: 12
  link: 17          # the distance between beads
  g: 2.5
  friction: 0.7
pointer:
  start: [320, 85]
  script:
    - path: {x: 320 + 190 * sin(t * pi / 2), y: 85 + 55 * sin(t * pi), for: 4}
bodies:
  bead:
    count: $beads
    circle: 6
    at: [pointer.x, pointer.y + (i + 1) * $link]
    color: rgb(255 - 163 * i / $beads, 105, 153 + 89 * i / $beads)    # pink to blue
    state: {reach: 1}
    motion:
      - set: {vx: dx, vy: dy}       # it goes on as it really moved
      - gravity: $g
      - friction: $friction
      - move
      - set: {reach: "max(hypot(x - previous.x, y - previous.y), $link)"}
      - ease: {to: previous, rate: 1 - $link / reach}
      - walls: {bounce: 0}
show:
  - {line: {from: previous, to: bead}, under: true}
  - cursor
