# Friction takes a share of the velocity each tick, so each swing is smaller than the last.
title: A spring with friction
extends: spring-undamped
duration: 4
vars:
  k: 0.014
  friction: 0.955
  code: |
    vx += (rest - x) * k
    vx *= friction
    x += vx
