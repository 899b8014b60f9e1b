# A click sets the velocity once; gravity does the rest.
title: Click to launch
canvas: {background: "#faf8f5", trail: 0.25}
output: {scale: 3}
vars:
  g: 0.7
  ticks: 26         # how long the ball takes to reach the click
pointer:
  start: [160, 220]
  script:
    - move: {to: [250, 130], in: 0.5}
    - click
    - wait: 0.6
    - move: {to: [440, 110], in: 1}
    - click
bodies:
  ball:
    circle: 20
    at: [90, height - 20]
    motion:
      - set:
          vx: (pointer.x - x) / $ticks
          vy: (pointer.y - y) / $ticks - $g * ($ticks + 1) / 2
        when: pointer.pressed
      - gravity: $g
      - friction: [0.8, 1]
        when: y >= height - radius and not pointer.pressed
      - walls: {bounce: 0.5}
show:
  - code: {text: "onClick: velocity = aimAt(pointer)", light: [{line: 1, when: pointer.pressed}]}
  - cursor
