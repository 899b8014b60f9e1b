# Every dot is on a spring to its place in a spiral, and is pushed away by the pointer.
title: A crowd that makes way
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  count: 500
  reach: 70         # how near the pointer may come
  k: 0.02
  friction: 0.88
  home: [320 + 280 * sqrt(i / $count) * cos(i * 2.39996), 180 + 150 * sqrt(i / $count) * sin(i * 2.39996)]
pointer:
  start: [20, 330]
  script:
    - move: {to: [250, 120], in: 0.9}
    - move: {to: [520, 220], in: 1}
    - move: {to: [220, 230], in: 1}
    - move: {to: [-90, 120], in: 0.8}
bodies:
  dot:
    count: $count
    circle: 4.5
    at: $home
    color: rgb(255 - 163 * i / $count, 105, 153 + 89 * i / $count)    # pink to blue
    motion:
      - spring: {to: $home, k: $k}
      - spring: {to: pointer, length: $reach, k: 0.12}
        when: hypot(x - pointer.x, y - pointer.y) < $reach
      - friction: $friction
      - walls: {bounce: 0}
show: [cursor]
