# Any number can ease. This one goes to `to`, and after two seconds comes back.
title: Easing a size
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 4
vars: {rate: 0.07, from: 24, to: 100}
bodies:
  shape:
    circle: $from
    at: [150, 205]
    motion:
      - ease: {to: {radius: "if(time < 2, $to, $from)"}, rate: $rate}
show:
  - code: radius += (target - radius) * rate
  - plot:
      series: [{value: shape.radius, label: radius, color: "#ff6699"}]
      anchor: right
      offset: [0, 25]
      size: [320, 220]
