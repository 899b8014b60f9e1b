canvas: {size: [1920, 1080]}
duration: 3
bodies:
  disc: &drifting
    count: 4
    circle: 380
    opacity: 0.35
    at: ["random(0, width)", "random(0, height)"]
    velocity: {x: "random(-8, 8)", y: "random(-8, 8)", angle: 1}
    color: hsl(random(0, 360), 80%, 55%)
    motion: [walls]
  card: {<<: *drifting, circle: null, rect: [700, 500], corner: 60}
