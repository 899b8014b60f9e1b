# The density stays the same at any count.
extends: crowd.yaml
canvas: {trail: 0}
vars: {radius: 250 / sqrt($count)}
bodies:
  ball:
    velocity: ["random(-1, 1) * $radius", "random(-1, 1) * $radius"]
    motion: [collide, walls]
