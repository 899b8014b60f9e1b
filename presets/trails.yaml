# `trail` is the share by which what was drawn fades each tick: the less, the longer.
title: Short and long trails
canvas: {size: [320, 360], background: "#faf8f5", trail: $trail}
output: {scale: 3}
duration: 4
vars: {short: 0.3, long: 0.05}
panels:
  - {label: "trail: {$short}", vars: {trail: $short, color: "#ff6699"}}
  - {label: "trail: {$long}", vars: {trail: $long, color: "#5c6cf2"}}
bodies:
  comet:
    circle: 14
    at: [160, 200]
    color: $color
    motion:
      - ease: {to: [160 + 105 * sin(time * 2 * pi), 200 + 115 * sin(time * pi)], rate: 1}
