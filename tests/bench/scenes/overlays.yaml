duration: 4
output: {scale: 3}
pointer: {script: [wander: 3, click]}
bodies:
  ball: {circle: 16, motion: [spring: pointer, friction: 0.95]}
show:
  - {grid: 40, under: true}
  - strobe: ball
  - line: {from: [0, 0], to: ball}
  - coil: {from: pointer, to: ball}
  - marker: pointer
  - arrow: {from: ball, label: v}
  - plot: {series: [ball.x, ball.y], size: [240, 130], anchor: top-right}
  - code: {text: "vx += (target - x) * k;\nvx *= friction;\nx += vx;", light: {line: 1, when: ball.speed > 4}}
  - text: {text: "{ball.speed:.1f} units a tick", anchor: left}
  - caption: Every overlay at once
  - cursor
