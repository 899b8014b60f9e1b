# The first press is in the circle's bounding box, but not in the circle.
title: Catch a circle
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  miss: [385, 135]    # the two presses
  catch: [295, 225]
  test: hypot(px - x, py - y) < radius
  caught: caught
  missed: missed
pointer:
  start: [520, 270]
  script:
    - move: {to: $miss, in: 0.7}
    - press
    - wait: 0.8
    - release
    - move: {to: $catch, in: 0.6}
    - press
    - wait: 0.9
    - release
bodies:
  shape:
    circle: 75
    at: [320, 200]
    state: {taken: 0}
    motion:
      - set: {taken: 1}
        when: hit
      - animate: {to: {color: "#19b8a6"}, curve: ease-out 200ms}
        when: taken
show:
  - code: {text: $test, light: [{line: 1, when: shape.taken}]}
  - text: {text: $missed, at: [width / 2, 318], color: "#868a96"}
    when: pointer.down and not shape.taken
    fade: 0.1
  - text: {text: $caught, at: [width / 2, 318], color: "#0e8f81", bold: true}
    when: shape.taken
    fade: 0.1
  - cursor
