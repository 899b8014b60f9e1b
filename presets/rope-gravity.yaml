# Gravity stretches each spring by g / k, so the beads hang evenly.
title: A rope of springs, with gravity
extends: rope-weightless
vars: {g: 3.8, k: 0.1, friction: 0.74}
pointer:
  start: [320, 80]
  script:
    - move: {to: [500, 70], in: 0.7}
    - move: {to: [150, 90], in: 1}
    - move: {to: [420, 50], in: 0.8}
    - move: {to: [320, 80], in: 0.6}
