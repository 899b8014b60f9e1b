# Angles are in degrees, clockwise.
title: Easing an angle
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 4
vars: {rate: 0.06, from: 0, to: 270}
bodies:
  dial: {circle: 100, at: [150, 205], color: none, stroke: "#d9d5cf"}
  shape:
    polygon: [[0, -88], [46, 58], [0, 34], [-46, 58]]
    at: dial
    angle: $from
    motion:
      - ease: {to: {angle: "if(time < 2, $to, $from)"}, rate: $rate}
show:
  - code: angle += (target - angle) * rate
  - plot:
      series: [{value: shape.angle, label: angle, color: "#ff6699"}]
      anchor: right
      offset: [0, 25]
      size: [320, 220]
