# A spring changes the velocity, not the position. With no friction it swings for ever.
title: A spring with no friction
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 4.5       # three swings
vars:
  k: 0.00487        # stiffness: the share of the distance that is added to the velocity
  friction: 1       # the share of the velocity that is kept
  code: |
    vx += (rest - x) * k
    x += vx
bodies:
  wall: {rect: [8, 64], corner: 4, at: [22, 140], color: "#d9d5cf"}
  ball:
    circle: 22
    at: [580, 140]
    motion:
      - spring: {to: {x: 360}, k: $k}
      - friction: $friction
show:
  - code: $code
  - {line: {from: [360, 104], to: [360, 176], dashed: true, width: 1}, under: true}
  - {coil: {from: wall, to: ball, turns: 14, radius: 12, lead: 30}, under: true}
  - plot:
      series: [{value: ball.x, label: x, color: "#ff6699"}, {value: 360, label: rest, dashed: true}]
