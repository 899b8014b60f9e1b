# Each wall turns one half of the velocity round. The dots, one a tick, show it slowing.
title: Throw between walls
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  bounce: 0.9       # the share of its speed that a wall gives back
  friction: 0.982
  throw: [24, 15]
pointer:
  start: [330, 130]
  script:
    - move: {to: ball, in: 0.6}
    - press
    - move: {to: [110, 170], in: 0.5}
    - throw: $throw
bodies:
  ball:
    circle: 22
    at: [220, 240]
    motion:
      - grab
      - friction: if(speed > 1, $friction, 0.92)    # no long creep at the end
      - walls: {bounce: $bounce}
show:
  - {strobe: {of: ball, every: 1, keep: 300, dot: 2.2, opacity: 0.5}, when: not ball.held, under: true}
  - cursor
