# With no force on it, a thrown body keeps its velocity: the copies are evenly spaced.
title: Throw with nothing in the way
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {throw: [4.5, -1.5]}
pointer:
  start: [230, 170]
  script:
    - move: {to: ball, in: 0.6}
    - press
    - move: {to: [70, 300], in: 0.5}
    - throw: $throw
bodies:
  ball:
    circle: 22
    at: [150, 280]
    motion: [grab, move]
show:
  - code: |
      x += vx
      y += vy
  - strobe: {of: ball, every: 12}
    when: ball.speed > 0 and not ball.held
    under: true
  - arrow: {from: ball, scale: 14, color: "#5c6cf2"}
    under: true
  - cursor
