# Each copy eases toward the one before it, and the first toward the pointer.
title: A chain of easing
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {count: 16, rate: 0.28}
pointer:
  start: [320, 205]
  script:
    - path: {x: 320 + 240 * sin(t * pi / 2), y: 205 + 100 * sin(t * pi), for: 4}
bodies:
  dot:
    count: $count
    circle: lerp(20, 6, i / $count)
    at: pointer
    color: rgb(255 - 163 * i / $count, 105, 153 + 89 * i / $count)    # pink to blue
    motion:
      - ease: {to: previous, rate: $rate}
show:
  - code: dot[i] += (dot[i - 1] - dot[i]) * rate
  - cursor
