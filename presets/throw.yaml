title: Throw a ball
canvas: {size: [640, 360], trail: 0.3}
output: {scale: 3}
vars:
  g: 0.9          # gravity, in units a tick each tick
  bounce: 0.72    # the share of its speed that the ball keeps
  throw: [13, -17]

pointer:
  start: [470, 110]
  script:
    - move: {to: ball, in: 0.7}
    - press
    - move: {to: [110, 270], in: 0.7}
    - wait: 0.1
    - throw: $throw
    - wait: 0.3
    - leave

bodies:
  ball:
    circle: 24
    at: [width / 2, height - 24]
    color: "#ff6699"
    motion:
      - grab
      - gravity: $g
      - friction: [0.95, 1]   # rolling slows it
        when: y >= height - radius
      - move
      - walls: {bounce: $bounce}

show:
  - cursor
