# Rows that arrive one after another. Extend it to try your own curves and colours, or to sweep them.
title: "A staggered list: easing against spring"
canvas: {size: [320, 360], background: $background}
output: {scale: 3}
vars:
  easing: ease-out 450ms
  spring: spring(stiffness=200, damping=15)
  background: "#faf8f5"
  surface: white
  muted: "#e8e5e0"
  accent: "#5c6cf2"
  stagger: 0.08     # seconds between rows
panels:
  - {label: Easing, vars: {curve: $easing}}
  - {label: Spring, vars: {curve: $spring}}
pointer:
  start: [250, 300]
  script:
    - move: {to: [196, 314], in: 0.3}
    - click
    - wait: 1.6
    - click
    - move: {to: [250, 300], in: 0.5}
bodies:
  screen: {rect: [260, 264], corner: 20, at: [160, 210], color: $surface, stroke: {color: $muted, width: 1.5}}
  button:
    rect: [110, 28]
    corner: 14
    at: [160, 312]
    color: $accent
    state: {open: 0}
    motion:
      - set: {open: not open}
        when: pointer.pressed
  button_text: {parent: button, text: Inbox, size: 13, bold: true, color: white}
  row:
    count: 5
    rect: [204, 32]
    corner: 10
    at: [210, 112 + 39 * i]
    color: $muted
    scale: 0.6
    opacity: 0
    motion:
      - animate:
          to: {x: "if(button.open, 160, 210)", scale: "if(button.open, 1, 0.6)"}
          curve: $curve
          delay: i * $stagger
      - animate: {to: {opacity: button.open}, curve: ease-out 200ms, delay: i * $stagger}
  avatar: {parent: row, count: 5, circle: 9, at: [-84, 0], color: $accent}
  subject: {parent: row, count: 5, rect: [140 - 30 * (i % 3), 8], corner: 4, at: [4 - 15 * (i % 3), 0], color: $surface}
show:
  - text: {text: "{$curve}", at: [160, 54], size: 11, monospaced: true, max_height: 30}
  - cursor
