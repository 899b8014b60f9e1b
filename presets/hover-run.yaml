# `pause` skips the steps below it, as if the frame loop were cancelled.
title: Running while hovered
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {spin: 3}     # degrees a tick
pointer:
  start: [540, 290]
  script:
    - move: {to: [350, 220], in: 0.6}
    - wait: 1
    - move: {to: [130, 270], in: 0.6}
    - wait: 0.3
    - move: {to: [290, 220], in: 0.5}
    - wait: 0.8
    - move: {to: [540, 290], in: 0.6}
bodies:
  disc:
    circle: 100
    at: [320, 195]
    color: "#efebe5"
    velocity: {angle: $spin}
    motion:
      - pause: not hover
      - move
  dot:
    count: 8
    parent: disc
    circle: 8 + i
    at: [68 * cos(i * pi / 4), 68 * sin(i * pi / 4)]
    color: rgb(92 + 163 * i / 7, 105, 242 - 89 * i / 7)
show:
  - code: {text: if (hover) angle += spin, light: [{line: 1, when: disc.hover}]}
  - {text: {text: running, at: [320, 324], size: 18, bold: true}, when: disc.hover}
  - {text: {text: paused, at: [320, 324], size: 18, color: "#868a96"}, when: not disc.hover}
  - cursor
