# The target may move: the further the pointer gets, the faster the ball follows.
title: Easing after the pointer
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {rate: 0.07}
pointer:
  start: [320, 205]
  script:           # a figure of eight
    - path: {x: 320 + 240 * sin(t * pi / 2), y: 205 + 100 * sin(t * pi), for: 4}
bodies:
  ball:
    circle: 22
    at: pointer
    trail: 0.15
    motion:
      - ease: {to: pointer, rate: $rate}
show:
  - code: position += (pointer - position) * rate
  - {line: {from: ball, to: pointer, dashed: true}, under: true}
  - cursor
