# The pointer picks a ball up and throws it, and it bounces to rest.
title: Throw a ball
canvas: {background: "#faf8f5", trail: 0.3}
output: {scale: 3}
vars: {g: 0.9, bounce: 0.62, throw: [13, -17]}
pointer:
  start: [470, 150]
  script:
    - move: {to: ball, in: 0.6}
    - press
    - move: {to: [110, 250], in: 0.7}
    - throw: $throw
bodies:
  ball:
    circle: 24
    at: [width / 2, height - 24]
    motion:
      - grab
      - gravity: $g
      - friction: [0.88, 1]     # only on the floor
        when: y >= height - radius
      - walls: {bounce: $bounce}
show: [cursor]
