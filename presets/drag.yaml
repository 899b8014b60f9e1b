# A dragged body keeps the offset at which it was taken, so it does not jump to the pointer.
title: Drag and drop
canvas: {background: "#faf8f5"}
output: {scale: 3}
vars:
  drop: [500, 170]    # where the pointer lets go
  lift: 1.12          # how much the card grows while it is held
pointer:
  start: [290, 300]
  script:
    - move: {to: [170, 250], in: 0.7}
    - press
    - wait: 0.2
    - move: {to: [320, 290], in: 0.6}
    - move: {to: $drop, in: 0.8}
    - wait: 0.15
    - release
    - move: {to: [560, 270], in: 0.6}
bodies:
  slot: {rect: [136, 106], corner: 22, at: [470, 150], color: none, stroke: "#d9d5cf"}
  card:
    rect: [120, 90]
    corner: 16
    at: [140, 230]
    motion:
      - ease: {to: {scale: "if(held, $lift, 1)"}, rate: 0.25}
      - grab: {throw: false}
show:
  - code:
      text: |
        onPress: offset = card - pointer
        onMove:  card = pointer + offset
      light: [{line: 1, when: card.hit}, {line: 2, when: card.held and pointer.moved}]
  - line: {from: card, to: pointer, color: white}
    when: card.held
  - marker: {at: card, radius: 5, color: white}
  - cursor
