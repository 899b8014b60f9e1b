# Both axes ease at one rate, so the path is straight. Each click moves the target.
title: Easing along two axes
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {rate: 0.08}
pointer:
  start: [400, 160]
  script:
    - move: {to: [540, 80], in: 0.4}
    - click
    - move: {to: [430, 290], in: 1}
    - click
    - move: {to: [130, 150], in: 1}
    - click
    - move: {to: [190, 210], in: 0.6}
bodies:
  target:
    circle: 28
    at: [90, 290]
    color: none
    stroke: "#d9d5cf"
    motion:
      - set: {x: pointer.x, y: pointer.y}
        when: pointer.pressed
  ball:
    circle: 22
    at: target
    motion:
      - ease: {to: target, rate: $rate}
show:
  - code: |
      x += (target.x - x) * rate
      y += (target.y - y) * rate
  - {strobe: {of: ball, every: 1, keep: 300, dot: 2.5, opacity: 0.5}, under: true}
  - cursor
