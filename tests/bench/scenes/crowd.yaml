extends: ball.yaml
duration: 2
vars: {count: 2000, radius: 8}
bodies:
  ball:
    count: $count
    circle: $radius
    at: ["random(8, width - 8)", "random(8, height - 8)"]
    velocity: ["random(-10, 10)", "random(-10, 10)"]
    color: hsl(random(0, 360), 80%, 60%)
