# Change a number, then render again. `springreel check` finds mistakes, and `springreel list` has more to start from.
title: A ball on a spring
canvas: {size: [640, 360], background: white, trail: 0.3}
output: {scale: 3}      # 1920 x 1080

vars:                   # used as $name, and changed by --set name=value
  k: 0.03               # how hard the spring pulls
  friction: 0.93        # the share of its speed that the ball keeps each tick

pointer:
  start: [480, 90]
  script:               # what the hand does, in order
    - move: {to: ball, in: 0.6}
    - press
    - move: {to: [110, 270], in: 0.6}
    - release
    - leave

bodies:
  ball:
    circle: 24
    at: [width / 2, height / 2]
    color: "#ff6699"
    motion:             # these run top to bottom, 60 times a second
      - grab
      - spring: {to: [width / 2, height / 2], k: $k}
      - friction: $friction
      - move

show:
  - line: {from: [width / 2, height / 2], to: ball}
    under: true
  - cursor
  - caption: Let go, and it springs back
    when: time > 1.2
