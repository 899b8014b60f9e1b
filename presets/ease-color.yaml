# A colour is three numbers, and each eases by itself.
title: Easing a colour
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 4
vars: {rate: 0.05, from: "#ff6699", to: "#19b8a6"}
bodies:
  shape:
    circle: 80
    at: [150, 205]
    color: $from
    motion:
      - ease: {to: {color: $to}, rate: $rate}
        when: time < 2
      - ease: {to: {color: $from}, rate: $rate}
        when: time >= 2
show:
  - code: color += (target - color) * rate
  - plot:
      series:
        - {value: shape.red, label: red, color: "#ff6699"}
        - {value: shape.green, label: green, color: "#19b8a6"}
        - {value: shape.blue, label: blue, color: "#5c6cf2"}
      anchor: right
      offset: [0, 25]
      size: [320, 220]
