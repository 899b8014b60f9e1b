# `move: {to: BODY}` arrives on a body even while it moves. A hit then stops it.
title: Catch moving shapes
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  pace: 1
  caught: caught
  flight:             # the steps that all three shapes share
    - set: {taken: 1}
      when: hit
    - animate: {to: {color: "#19b8a6"}, curve: ease-out 200ms}
      when: taken
    - pause: taken
    - walls
pointer:
  start: [320, 320]
  script:
    - move: {to: ball, in: 1.2}
    - click
    - move: {to: box, in: 1.2}
    - click
    - move: {to: kite, in: 1.2}
    - click
bodies:
  ball:
    circle: 34
    at: [300, 60]
    velocity: [-2.4 * $pace, 1.6 * $pace]
    state: {taken: 0}
    motion: $flight
  box:
    rect: [84, 60]
    at: [330, 250]
    velocity: [3 * $pace, -0.8 * $pace]
    color: "#5c6cf2"
    state: {taken: 0}
    motion: $flight
  kite:
    polygon: [[0, -42], [40, -13], [25, 34], [-25, 34], [-40, -13]]
    at: [420, 120]
    velocity: {x: -0.6 * $pace, y: -2.6 * $pace, angle: 1.6 * $pace}
    color: "#ffb224"
    state: {taken: 0}
    motion: $flight
show:
  - {text: {text: $caught, at: ball, offset: [0, -56], size: 18, bold: true}, when: ball.taken}
  - {text: {text: $caught, at: box, offset: [0, -52], size: 18, bold: true}, when: box.taken}
  - {text: {text: $caught, at: kite, offset: [0, -60], size: 18, bold: true}, when: kite.taken}
  - cursor
