# Each bounce keeps a share of the speed, and so the square of that share of the height.
title: Bouncing to rest
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars: {g: 0.5, bounce: 0.76}
bodies:
  ball:
    circle: 20
    at: [40, 50]
    velocity: [2.3, 0]
    motion:
      - gravity: $g
      - friction: [0.92, 1]     # only once it rolls
        when: y > height - radius - 2 and abs(vy) < 2
      - walls: {bounce: $bounce, mode: exact}
show:
  - code:
      text: |
        vy += gravity
        y += vy
        if (y > floor) vy *= -bounce
      anchor: top-right
      light: [{line: 3, when: ball.bounced and ball.vy < -1}]
  - {strobe: {of: ball, every: 2, keep: 200, dot: 2, opacity: 0.6}, under: true}
