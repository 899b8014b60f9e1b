# Each tick covers a share of what is left, so the copies bunch up near the target.
title: Easing along one axis
canvas: {background: "#faf8f5"}
output: {scale: 3}
duration: 2.6
vars: {rate: 0.045, target: 570}
bodies:
  ball:
    circle: 22
    at: [70, 125]
    motion:
      - ease: {to: {x: $target}, rate: $rate}
show:
  - code: x += (target - x) * rate
  - {marker: {at: [$target, 125], radius: 28}, under: true}
  - {strobe: ball, under: true}
  - plot:
      series: [{value: ball.x, label: x, color: "#ff6699"}, {value: $target, label: target, dashed: true}]
