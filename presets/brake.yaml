# Braking loses the same speed every tick and, unlike easing, really arrives.
title: Uniform deceleration
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {speed: 8, target: 570}
bodies:
  ball:
    circle: 22
    at: [70, 125]
    velocity: [$speed, 0]
    motion:
      - brake: {to: {x: $target}}
show:
  - code: vx -= v0 * v0 / (2 * distance)
  - {marker: {at: [$target, 125], radius: 28}, under: true}
  - {strobe: {of: ball, every: 10}, under: true}
  - plot:
      series: [{value: ball.vx, label: speed, color: "#5c6cf2"}]
