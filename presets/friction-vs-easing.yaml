# Both slow down along the same curve. But easing knows where to stop, and friction does not:
# `--set push=25` makes them move as one.
title: Friction against easing
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 2.8
vars:
  rate: 0.05
  push: 18          # the first speed of the ball that has friction
bodies:
  slider:
    circle: 20
    at: [70, 120]
    velocity: [$push, 0]
    color: "#5c6cf2"
    motion:
      - move
      - friction: 1 - $rate
  easer:
    circle: 20
    at: [70, 285]
    motion:
      - ease: {to: {x: 570}, rate: $rate}
show:
  - text: {text: Friction stops where its speed runs out, at: [50, 45], anchor: left, size: 18, bold: true}
  - text: {text: x += vx;  vx *= 1 - rate, at: [50, 72], anchor: left, size: 13, monospaced: true}
  - text: {text: Easing stops on its target, at: [50, 210], anchor: left, size: 18, bold: true}
  - text: {text: x += (target - x) * rate, at: [50, 237], anchor: left, size: 13, monospaced: true}
  - {marker: {at: [570, 120], radius: 26}, under: true}
  - {marker: {at: [570, 285], radius: 26}, under: true}
  - {strobe: slider, under: true}
  - {strobe: easer, under: true}
