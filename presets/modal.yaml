# One dialog under two curves. Extend it to try your own curves and colours, or to sweep them.
title: "A modal: easing against spring"
canvas: {size: [320, 360], background: $background}
output: {scale: 3}
vars:
  easing: ease-out 350ms
  spring: spring(stiffness=260, damping=19)
  background: "#faf8f5"
  surface: white
  muted: "#e8e5e0"
  accent: "#5c6cf2"
panels:
  - {label: Easing, vars: {curve: $easing}}
  - {label: Spring, vars: {curve: $spring}}
pointer:
  start: [250, 250]
  script:
    - move: {to: [185, 302], in: 0.5}
    - click
    - wait: 0.6
    - move: {to: [190, 250], in: 0.6}
    - click
    - move: {to: [250, 250], in: 0.6}
bodies:
  screen: {rect: [260, 264], corner: 20, at: [160, 210], color: $surface, stroke: {color: $muted, width: 1.5}}
  row: {count: 6, rect: [212 - 46 * (i % 3), 10], corner: 5, at: [160 - 23 * (i % 3), 112 + 26 * i], color: $muted}
  button:
    rect: [110, 34]
    corner: 17
    at: [160, 300]
    color: $accent
    state: {open: 0}
    motion:
      - set: {open: not open}
        when: pointer.pressed
  button_text: {parent: button, text: Save, size: 14, bold: true, color: white}
  scrim:
    rect: [260, 264]
    corner: 20
    at: screen
    color: "#10121c"
    opacity: 0
    motion:
      - animate: {to: {opacity: 0.4 * button.open}, curve: ease-out 250ms}
  dialog:
    rect: [196, 144]
    corner: 18
    at: [160, 235]
    color: $surface
    stroke: {color: $muted, width: 1}
    scale: 0.5
    opacity: 0
    motion:
      - animate: {to: {y: "if(button.open, 205, 235)", scale: "if(button.open, 1, 0.5)"}, curve: $curve}
      - animate: {to: {opacity: button.open}, curve: ease-out 200ms}
  heading: {parent: dialog, text: Changes saved, size: 17, bold: true, at: [0, -40]}
  detail: {parent: dialog, count: 2, rect: [140 - 44 * i, 8], corner: 4, at: [0, -12 + 16 * i], color: $muted}
  done: {parent: dialog, rect: [110, 30], corner: 15, at: [0, 42], color: $accent}
  done_text: {parent: done, text: Done, size: 13, bold: true, color: white}
show:
  - text: {text: "{$curve}", at: [160, 54], size: 11, monospaced: true, max_height: 30}
  - cursor
