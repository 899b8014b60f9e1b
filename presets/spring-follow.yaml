# Unlike easing, a spring overshoots whenever the pointer stops.
title: A spring after the pointer
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {k: 0.035, friction: 0.86}
pointer:
  start: [130, 250]
  script:
    - move: {to: [470, 140], in: 0.45}
    - wait: 0.8
    - move: {to: [420, 270], in: 0.3}
    - move: {to: [230, 150], in: 0.4}
    - wait: 0.7
    - move: {to: [130, 250], in: 0.3}
bodies:
  ball:
    circle: 22
    at: pointer
    trail: 0.2
    motion:
      - spring: {to: pointer, k: $k}
      - friction: $friction
show:
  - code: |
      velocity += (pointer - position) * k
      velocity *= friction
  - {line: {from: pointer, to: ball}, under: true}
  - cursor
