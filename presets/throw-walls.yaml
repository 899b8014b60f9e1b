# Each wall turns one half of the velocity round. A line lights up as it runs.
title: Throw between walls
canvas: {background: "#faf8f5", trail: 0.2}
output: {scale: 3}
vars:
  bounce: 0.9       # the share of its speed that a wall gives back
  friction: 0.982
  throw: [24, 15]
pointer:
  start: [330, 130]
  script:
    - move: {to: ball, in: 0.6}
    - press
    - move: {to: [110, 170], in: 0.5}
    - throw: $throw
bodies:
  ball:
    circle: 22
    at: [220, 240]
    motion:
      - grab
      - friction: if(speed > 1, $friction, 0.92)    # no long creep at the end
      - walls: {bounce: $bounce}
show:
  - code:
      text: |
        if (hitSide)  vx *= -bounce
        if (hitFloor || hitRoof) vy *= -bounce
      light:
        - {line: 1, when: ball.bounced and abs(ball.x - width / 2) >= width / 2 - ball.radius}
        - {line: 2, when: ball.bounced and abs(ball.y - height / 2) >= height / 2 - ball.radius}
    under: true
  - cursor
