# A fade is easing too: quick at first, with a long tail.
title: Easing opacity
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 4
vars: {rate: 0.05, from: 1, to: 0}
bodies:
  shape:
    circle: 80
    at: [150, 205]
    opacity: $from
    motion:
      - ease: {to: {opacity: "if(time < 2, $to, $from)"}, rate: $rate}
  outline: {circle: 86, at: shape, color: none, stroke: "#d9d5cf"}
show:
  - code: opacity += (target - opacity) * rate
  - plot:
      series: [{value: shape.opacity, label: opacity, color: "#ff6699"}]
      anchor: right
      offset: [0, 25]
      size: [320, 220]
