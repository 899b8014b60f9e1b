# One drawer under two curves. Extend it to try your own curves and colours, or to sweep them.
title: "A drawer: easing against spring"
canvas: {size: [320, 360], background: $background}
output: {scale: 3}
vars:
  easing: ease-in-out 450ms
  spring: spring(stiffness=210, damping=19)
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
    - move: {to: [62, 110], in: 0.6}
    - click
    - wait: 0.5
    - move: {to: [250, 250], in: 0.7}
    - click
bodies:
  screen:
    rect: [260, 264]
    at: [160, 210]
    color: $surface
    state: {open: 0}
    motion:
      - set: {open: not open}
        when: pointer.pressed
  menu: {count: 3, rect: [22, 3], corner: 1.5, at: [62, 101 + 7 * i], color: $accent}
  row: {count: 7, rect: [212 - 46 * (i % 3), 10], corner: 5, at: [157 - 23 * (i % 3), 150 + 26 * i], color: $muted}
  scrim:
    rect: [260, 264]
    at: screen
    color: "#10121c"
    opacity: 0
    motion:
      - animate: {to: {opacity: 0.3 * screen.open}, curve: ease-out 300ms}
  drawer:           # wider than it looks, so that an overshoot opens no gap
    rect: [300, 264]
    at: [-122, 210]
    color: $accent
    motion:
      - animate: {to: {x: "if(screen.open, 40, -122)"}, curve: $curve}
  icon: {parent: drawer, count: 5, circle: 9, at: [22, -96 + 40 * i], color: white}
  item: {parent: drawer, count: 5, rect: [84, 9], corner: 4.5, at: [84, -96 + 40 * i], color: white, opacity: 0.6}
  # A wide outline in the background's colour hides what is off the screen.
  mask: {rect: [320, 324], corner: 50, at: screen, color: none, stroke: {color: $background, width: 60}}
  frame: {rect: [260, 264], corner: 20, at: screen, color: none, stroke: {color: $muted, width: 1.5}}
show:
  - text: {text: "{$curve}", at: [160, 54], size: 11, monospaced: true, max_height: 30}
  - cursor
