# Three head-on collisions. The masses decide who goes where; the momentum never changes.
title: Collisions and mass
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 2.6
vars: {speed: 2.2, bounce: 1}
bodies:
  striker:
    count: 3
    circle: 20 * 3 ^ ((i - 1) / 3)
    mass: 3 ^ (i - 1)
    at: [60, 75 + 110 * i]
    velocity: [$speed, 0]
    motion:
      - collide: {bounce: $bounce}
  struck:
    count: 3
    circle: 20
    at: [260, 75 + 110 * i]
    color: "#5c6cf2"
show:
  - text: {text: A third of the mass, at: [24, 34], anchor: left, size: 15, bold: true}
  - text: {text: The same mass, at: [24, 140], anchor: left, size: 15, bold: true}
  - text: {text: Three times the mass, at: [24, 244], anchor: left, size: 15, bold: true}
  - {arrow: {from: striker, scale: 32, color: "#ff6699"}, under: true}
  - {arrow: {from: struck, scale: 32, color: "#5c6cf2"}, under: true}
