# Balls fall on a fixed wedge and on each other, and settle.
title: A pile of balls
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {count: 60, g: 0.35, bounce: 0.3}
bodies:
  wedge: {polygon: [[0, -30], [80, 25], [-80, 25]], at: [320, 200], color: "#d9d5cf", fixed: true}
  ball:
    count: $count
    circle: random(10, 17)
    at: ["236 + 42 * (i % 5) + random(-4, 4)", 90 - 70 * floor(i / 5)]
    color: rgb(255 - 163 * i / $count, 105, 153 + 89 * i / $count)
    motion:
      - gravity: $g
      - friction: [0.97, 0.99]
      - collide: {bounce: $bounce}
      - walls: {bounce: $bounce, edges: [left, right, bottom]}
