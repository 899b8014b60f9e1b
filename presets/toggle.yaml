# One switch under two curves. Extend it to try your own curves and colours, or to sweep them.
title: "A toggle: easing against spring"
canvas: {size: [320, 360], background: $background}
output: {scale: 3}
vars:
  easing: ease-in-out 300ms
  spring: spring(stiffness=320, damping=22)
  background: "#faf8f5"
  surface: white
  muted: "#e8e5e0"
  accent: "#5c6cf2"
panels:
  - {label: Easing, vars: {curve: $easing}}
  - {label: Spring, vars: {curve: $spring}}
pointer:
  start: [240, 300]
  script:
    - move: {to: [170, 236], in: 0.5}
    - click
    - wait: 1
    - click
    - wait: 0.3
    - move: {to: [240, 300], in: 0.5}
bodies:
  screen: {rect: [260, 264], corner: 20, at: [160, 210], color: $surface, stroke: {color: $muted, width: 1.5}}
  track:
    rect: [168, 88]
    corner: 44
    at: screen
    color: $muted
    state: {active: 0}
    motion:
      - set: {active: not active}
        when: hit
      - animate: {to: {color: $accent}, curve: ease-out 250ms}
        when: active
      - animate: {to: {color: $muted}, curve: ease-out 250ms}
        when: not active
  knob:
    parent: track
    circle: 35
    at: [-40, 0]
    color: white
    motion:
      - animate: {to: {x: "if(track.active, 40, -40)"}, curve: $curve}
show:
  - text: {text: "{$curve}", at: [160, 54], size: 11, monospaced: true, max_height: 30}
  - cursor
