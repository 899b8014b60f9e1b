# A spring with a length rests anywhere on a circle round the pointer: it pushes as well as pulls.
title: A spring with a length
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {length: 120, k: 0.04, friction: 0.88}
pointer:
  start: [220, 180]
  script:
    - move: {to: [470, 160], in: 0.6}
    - wait: 0.7
    - move: {to: [400, 200], in: 0.4}
    - wait: 0.6
    - move: {to: [200, 190], in: 0.8}
bodies:
  ball:
    circle: 20
    at: [pointer.x - $length, pointer.y]
    motion:
      - spring: {to: pointer, length: $length, k: $k}
      - friction: $friction
show:
  - {marker: {at: pointer, radius: $length, color: "#d9d5cf"}, under: true}
  - {coil: {from: pointer, to: ball, turns: 7, lead: 20}, under: true}
  - cursor
